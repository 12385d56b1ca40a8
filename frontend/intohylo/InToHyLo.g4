// InToHyLo, as a flat run of tokens. Formulas run to many megabytes and nest without limit, so there is no
// parse tree and no recursion: each token goes straight to an operator stack.
grammar InToHyLo;

options { caseInsensitive = true; }

@parser::postinclude {
#include <functional>
}

@parser::members {
/// Hears of each token as it is matched.
std::function<void(const antlr4::Token&)> onToken;
antlr4::Token* consume() override {
  onToken(*getCurrentToken());
  return Parser::consume();
}
}

file    : Begin? formula (Semicolon formula?)* End? EOF;
formula : (Not | Box | Diamond | Open)* (Proposition | True | False) Close*
          ( (And | Or | Implies | Iff)
            (Not | Box | Diamond | Open)* (Proposition | True | False) Close*
          )*;

Begin       : 'begin';
End         : 'end';
True        : 'true';
False       : 'false';
Not         : '~';
And         : '&';
Or          : '|';
Implies     : '->';
Iff         : '<->';
Open        : '(';
Close       : ')'+; // A third of a large formula's tokens would be these.
Semicolon   : ';';
Box         : '[' Relation ']';
Diamond     : '<' Relation '>';
Proposition : [a-z_] [a-z0-9_]* | Braced;
Space       : ([ \t\r\n\f\u00A0] | [#%] ~'\n'*)+ -> skip;
Stray       : .;

fragment Relation : [ \t]* ('r' [0-9]+ [ \t]*)? ('*' [ \t]*)?;
fragment Braced   : '{' (~[{}] | '{' (~[{}] | '{' ~[{}]* '}')* '}')* '}';
