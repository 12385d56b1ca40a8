// XML documents in which any text stays text.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <string>

namespace lusv::formats {

/// In values and text, a character that XML cannot hold becomes a blank.
class XmlElement {
public:
  /// Adds a child on a line of its own. Such children do not mix with others, or with text.
  XmlElement line(const char* name);
  /// Adds a child with no white space around it.
  XmlElement child(const char* name);
  XmlElement& set(const char* attribute, const std::string& value);
  XmlElement& set(const char* attribute, uint64_t value);
  XmlElement& text(const std::string& text);

private:
  friend class XmlDocument;
  XmlElement(pugi::xml_node node, unsigned margin, unsigned indent)
      : node_(node), margin_(margin), indent_(indent) {}

  pugi::xml_node node_;
  unsigned margin_, indent_;
};

class XmlDocument {
public:
  XmlDocument(const char* root, unsigned indent);

  XmlElement root() { return {document_.document_element(), 0, indent_}; }
  std::string toString() const;
  /// For a document that is written as it grows: what has been added since the last call, which is
  /// then forgotten. The last call adds the end tag.
  std::string drain(bool isLast = false);

private:
  pugi::xml_document document_;
  unsigned indent_;
  size_t drained_ = 0; ///< The bytes up to the first child.
};

} // namespace lusv::formats
