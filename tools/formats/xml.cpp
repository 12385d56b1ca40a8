#include "tools/formats/xml.h"

#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>

#include <sstream>

namespace lusv::formats {
namespace {

/// A reader turns a raw carriage return into a line feed, and pugixml has no node for a character
/// reference. So this byte, which is in no UTF-8, stands for a reference's `&` until the end.
constexpr char reference = '\xFF';

std::string representable(const std::string& text) {
  std::string result;
  for (const char c : jsonText(text)) {
    if (c == '\t' || c == '\n' || c == '\r')
      result += reference + ("#" + std::to_string(c) + ";");
    else
      result += llvm::isASCII(c) && !llvm::isPrint(c) ? ' ' : c;
    if (result.ends_with("\uFFFE") || result.ends_with("\uFFFF"))
      result.replace(result.size() - 3, 3, " ");
  }
  return result;
}

void breakLine(pugi::xml_node node, unsigned margin) {
  node.append_child(pugi::node_pcdata).set_value(("\n" + std::string(margin, ' ')).c_str());
}

} // namespace

XmlElement XmlElement::line(const char* name) {
  // The last child is the break before the end tag.
  node_.remove_child(node_.last_child());
  breakLine(node_, margin_ + indent_);
  const XmlElement added = child(name);
  breakLine(node_, margin_);
  return added;
}

XmlElement XmlElement::child(const char* name) {
  return {node_.append_child(name), margin_ + indent_, indent_};
}

XmlElement& XmlElement::set(const char* attribute, const std::string& value) {
  node_.append_attribute(attribute).set_value(representable(value).c_str());
  return *this;
}

XmlElement& XmlElement::set(const char* attribute, uint64_t value) {
  return set(attribute, std::to_string(value));
}

XmlElement& XmlElement::text(const std::string& text) {
  node_.append_child(pugi::node_pcdata).set_value(representable(text).c_str());
  return *this;
}

XmlDocument::XmlDocument(const char* root, unsigned indent) : indent_(indent) {
  pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  breakLine(document_, 0);
  breakLine(document_.append_child(root), 0);
  breakLine(document_, 0);
}

std::string XmlDocument::toString() const {
  std::ostringstream out;
  document_.save(out, "", pugi::format_raw, pugi::encoding_utf8);
  std::string text = std::move(out).str();
  std::ranges::replace(text, reference, '&');
  return text;
}

std::string XmlDocument::drain(bool isLast) {
  const std::string text = toString();
  const size_t end = isLast ? text.size() : text.rfind("</"), start = drained_;
  document_.document_element().remove_children();
  breakLine(document_.document_element(), 0);
  drained_ = toString().rfind("</");
  return text.substr(start, end - start);
}

} // namespace lusv::formats
