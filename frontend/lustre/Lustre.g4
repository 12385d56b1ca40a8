// The union of Kind 2's, JKind's and classic Lustre. An expression is a flat run of operands and
// operators, which parse/expressions.cpp groups: binding differs by dialect, and a flat rule is
// cheap to predict in a process that parses one small file and ends.
grammar Lustre;

@parser::postinclude {
#include <functional>
}

@lexer::members {
/// Takes all up to and including `end` into the current token.
void takeThrough(std::string_view end) {
  size_t matched = 0;
  while (matched < end.size() && _input->LA(1) != EOF) {
    const size_t next = _input->LA(1);
    matched = next == size_t(end[matched]) ? matched + 1 : next == size_t(end[0]);
    getInterpreter<antlr4::atn::LexerATNSimulator>()->consume(_input);
  }
}
void giveBack(size_t count) {
  _input->seek(_input->index() - count);
}
/// In `t.%0.f`, what looks like a real is an index and the start of a selection.
void splitIndex() {
  const size_t before = tokenStartCharIndex - 1, dot = getText().find('.');
  if (tokenStartCharIndex == 0 || dot == 0 || dot == std::string::npos ||
      _input->getText(antlr4::misc::Interval(before, before)) != "%")
    return;
  giveBack(getText().size() - dot);
  setType(Integer);
}
}

@parser::members {
/// Called with the depth on entry to each rule that can nest; it throws to stop the parse.
std::function<void(size_t)> onDescent;
size_t depth = 0;
struct Level {
  LustreParser& parser;
  explicit Level(LustreParser& p) : parser(p) { parser.onDescent(++parser.depth); }
  ~Level() { --parser.depth; }
};
/// Room for three children costs no more than for one, and spares most rules a second allocation.
void enterRule(antlr4::ParserRuleContext* context, size_t state, size_t rule) override {
  context->children.reserve(3);
  Parser::enterRule(context, state, rule);
}
}

// parse/reader.cpp follows these four rules by hand, and runs the parser on one of their parts at
// a time. They tell prediction what may come after a part.
file     : (include | 'type' typeDeclaration+ | Name datatype | ('const' | 'param') constant+
           | node)* EOF;
node     : heading (contract? (section* 'let' statement* 'tel' (';' | '.')?)?
                    | 'let' item* 'tel' (';' | '.')?);
contract : ContractOpen item* Close | 'con' item* 'noc';
section  : 'var' local* | ('const' | 'param') constant+;

include         : 'include' String ';'?;
typeDeclaration : name (',' name)* typeParameters? ('=' type)? ';';
datatype        : name typeParameters? '=' '|'? constructor ('|' constructor)* ';';
constructor     : name ('(' name ':' type ((',' | ';') name ':' type)* ')')?;
typeParameters  : '<' name ((';' | ',') name)* (';' | ',')? '>';
constant        : declared (',' declared)* (':' type ('|' predicate=expression)?)?
                  ('=' value=expression)? ';';

heading    : (visibility=('transparent' | 'opaque')? kind=('node' | 'function')
              (imported='imported' | recursive='rec')? | kind='contract')
             declared (typeParameters | staticParameters)? (profile ('=' callee)? | '=' callee) ';'?
           | kind='lemma' declared typeParameters? '(' groups? ')' ';'?;
profile    : '(' inputs=groups? ')' 'returns' '(' outputs=groups? ')';
groups     : entry (';' entry)* ';'?;
entry      : group | '(' group (';' group)* ';'? ')' sampling;
group      : isConstant='const'? declared (',' declared)* ':' type sampling? ('|' expression)?;
sampling   : 'when' negation='not'? primary;
declared   : name ('[' (Integer | name) ']' | '.' name)*;
local      : entry ';';

staticParameters : '<<' staticParameter ((';' | ',') staticParameter)* '>' '>';
staticParameter  : kind='const' name (',' name)* ':' type | kind='type' name (',' name)*
                 | Name? kind=('node' | 'function') name profile;
statics          : '<<' staticArgument ((';' | ',') staticArgument)* '>' '>';
staticArgument   : ('node' | 'function')? operation | ('const' | 'node' | 'function')? staticValue
                 | 'type'? type;
// Not `expression`, where a `>` is then an operator without a look at what follows.
staticValue
@init { Level level(*this); }
                 : operand (infix operand)*;
callee           : operation | (name | 'condact') statics?;
operation        : sign | package=name '::' (name | sign);
sign             : 'not' | 'if' | 'and' | 'or' | 'xor' | '=>' | '=' | '<>' | '<' | '<=' | '>' | '>='
                 | '+' | '-' | '*' | '/' | 'div' | 'mod' | '%';

item       : kind='const' constant
           | kind='var' group (',' group)* '=' expression ';'
           | weakly='weakly'? kind=('assume' | 'guarantee') String? expression ';'
           | kind='mode' name '(' clause* ')' ';'
           | kind='import' declared typeArguments? '(' inputs=list? ')'
             'returns' '(' results=list? ')' ';'
           | kind='decreases' list ';'
           | kind='assumption_vars' name (',' name)* ';';
clause     : kind=('require' | 'ensure') String? expression ';';

statement
@init { Level level(*this); }
           : equation | assertion | annotation | property | block | frame | call | 'auto' ';';
equation   : (target (',' target)* | '(' (target (',' target)*)? ')') '=' expression ';';
target     : name selector*;
selector   : '.' name | '[' expression ('..' expression ('step' expression)?)? ']';
// Not `name`: to tell a call from `check (...)` would take a look past the brackets.
call       : (Name | 'current' | 'fby' | 'step' | With | 'match' | 'in' | 'rec' | 'lemma' | 'auto'
           | 'decreases') (typeArguments | statics)? '(' list? ')' ';';
assertion  : 'assert' expression ';';
annotation : Main (':' flag=('true' | 'false'))? ';'? | Hint (declared (',' declared)*)? ';'
           | Modal | Close;
// Where `invariant` can be a name, it is one. If nothing declares it, the parser does not see it.
property   : (Property ':'? | 'check')
             (reachable='reachable' String? ':'? expression bound*
              | ((String ':'?)? | 'invariant' String? ':'?) expression ('provided' expression)?) ';';
bound      : kind=('from' | 'within' | 'at') Integer;
block      : kind='if' branch ('elsif' branch)* ('else' otherwise=statements)? 'fi'
           | kind='when' branch ('else' otherwise=statements)? 'end'
           | kind='cond' ('|' branch)+ ('otherwise' ':' otherwise=statements)? 'end';
branch     : expression ('then' | ':') statements;
statements : statement*;
frame      : 'frame' '(' name (',' name)* ')' equation* 'let' statements 'tel';
// In a modal formula. It is read only when that formula is checked.
atom       : '{' expression '}';

type
@init { Level level(*this); }
           : baseType dimension*;
dimension  : '^' size (ops+=('+' | '-' | '*' | 'div' | 'mod') size)* | '[' expression ']';
size       : primary ('.' name)*;
baseType   : kind=('bool' | 'int' | 'real')
           | kind='subrange' '[' low=limit ',' high=limit ']' 'of' 'int'
           | kind='enum' '{' name (',' name)* '}'
           | 'struct'? kind='{' member (';' member)* ';'? '}'
           | kind='[' type (',' type)* ']'
           | kind='subtype' '{' group '}'
           | kind='history' '(' expression ')'
           | name ('<' typeList '>')?;
member     : group ('=' expression)?;
limit      : '*' | expression;
typeList   : Integer | type ((';' | ',') type)* (';' | ',')?;
typeArguments : '@' '<' typeList '>';

expression
@init { Level level(*this); }
           : operand (infix operand)*;
infix      : '->' | '=>' | '==>' | 'or' 'else'? | 'xor' | 'and' 'then'? | '=' | '<>' | '<' | '<='
           | '>' | '>=' | '+' | '-' | '*' | '/' | 'div' | 'mod' | '^' | '|' | '++' | '||' | '&&'
           | 'lsh' | 'rsh' | 'when' | 'fby' | '%' | '**' | 'in';
// An expression that the next `|` ends.
arm
@init { Level level(*this); }
           : operand (armInfix operand)*;
armInfix   : '->' | '=>' | '==>' | 'or' 'else'? | 'xor' | 'and' 'then'? | '=' | '<>' | '<' | '<='
           | '>' | '>=' | '+' | '-' | '*' | '/' | 'div' | 'mod' | '^' | '++' | '||' | '&&'
           | 'lsh' | 'rsh' | 'when' | 'fby' | '%' | '**' | 'in';
pattern
@init { Level level(*this); }
           : name ('(' pattern (',' pattern)* ')')?;
operand    : prefix* (primary postfix* | held);
// Not a prefix, so that `current - 1` and `current(x)` can mean what the program declares.
held
@init { Level level(*this); }
           : 'current' operand;
prefix     : 'not' | 'pre' | '-' | '!' | 'int' | 'real' | SizedInteger
           | ('sint' | 'uint') typeArguments
           | ('if' | 'when' | With) expression 'then' expression 'else'
           | ('forall' | 'exists') '(' groups ')';
postfix    : '.' name arguments? | '.%' Integer | '[' ']' typeArguments
           | '[' expression (kind='..' expression ('step' expression)? | kind=':' expression
                            | kind=':=' expression (';' expression ':=' expression)*)? ']' arguments?
           | '{' ((name With)? field ((';' | ',') field)* ';'?)? '}';
arguments  : '(' list? ')';
field      : name kind=('=' | ':=') expression;
primary    : Integer | Real | 'true' | 'false' | ('::' name)+ | 'last' name
           | 'condact' ('(' list ')' | statics arguments?) | '#' arguments
           | 'merge' ('(' expression (';' expression)+ ')' | name ('(' label '->' expression ')')+)
           | ('any' | 'choose') (typeArguments | '{' group '}')
           | '(' clocked ')' '(' list? ')'
           | '(' (list (':' type)?)? ')'
           | '\'' '(' list ')' | '{' list '}' | '{' '}' typeArguments | '[' list ']'
           | 'match' expression With '|'? pattern ':' arm ('|' pattern ':' arm)* 'end'
           | name '?' '(' expression ')'
           | name (typeArguments | statics)? arguments?;
label      : name | 'true' | 'false';
clocked    : 'restart' declared statics? 'every' restart=expression
           | 'activate' (declared statics? | '(' 'restart' declared statics? 'every' restart=expression ')')
             'every' clock=expression ('initial' 'default' list?)?
             ('restart' 'every' restart=expression)?;
list       : expression (',' expression)*;

// Beyond the core, a keyword is also a name.
name : Name | SizedInteger | 'activate' | 'any' | 'assume' | 'at' | 'check' | 'choose' | 'con'
     | 'cond' | 'contract' | 'default' | 'elsif' | 'end' | 'ensure' | 'every' | 'exists' | 'fi'
     | 'forall' | 'frame' | 'from' | 'guarantee' | 'history' | 'import' | 'imported' | 'include'
     | 'initial' | 'last' | 'lsh' | 'merge' | 'mode' | 'noc' | 'opaque' | 'otherwise' | 'provided'
     | 'reachable' | 'require' | 'restart' | 'rsh' | 'sint' | 'subtype' | 'transparent' | 'uint'
     | 'weakly' | 'when' | 'within' | 'assumption_vars' | 'invariant' | 'param' | 'current' | 'fby'
     | 'step' | With | 'match' | 'in' | 'rec' | 'lemma' | 'auto' | 'decreases';

With         : 'with';
SizedInteger : 'u'? 'int' ('8' | '16' | '32' | '64');
Name         : [A-Za-z_~] [A-Za-z0-9_~!]*;
Integer      : Digits | '0' [xX] HexDigits;
RangeStart   : (Digits | '0' [xX] HexDigits) '..' { giveBack(2); } -> type(Integer);
Real         : ((Digits '.' Digits? | '.' Digits) Exponent? | Digits Exponent
             | '0' [xX] (HexDigits ('.' HexDigits?)? | '.' HexDigits) ('p' [+-]? Digits)?)
               { splitIndex(); };
String       : '"' ~'"'* '"';

Property     : Opening [%!] 'PROPERTY';
Main         : Opening [%!] 'MAIN';
Hint         : Opening [%!] ('IVC' | 'REALIZABLE');
Modal        : Opening [%!] 'MODAL' [ \t\r\n]* String? (~[;"] | Braced)* ';';
ContractOpen : ('(*' | '/*') '@contract';
Close        : '*)' | '*/';
ItemMark     : '--@' ('var' | 'const' | 'assume' | 'guarantee' | 'mode' | 'require' | 'ensure'
             | 'import' | 'weakly' | 'decreases') [ \t\r\n("]
               { giveBack(getText().size() - 3); } -> skip;

// These four are comments, kept on a side channel so that a near miss gets a warning.
Spaced       : ('--' [ \t]+ '%' ('PROPERTY' | 'MAIN' | 'MODAL') ~'\n'*
             | '(*' [ \t]+ '@contract' .*? '*)' | '/*' [ \t]+ '@contract' .*? '*/') -> channel(HIDDEN);
MarkedLine   : '--' [%!@] { takeThrough("\n"); } -> channel(HIDDEN);
MarkedParen  : '(*' [%!@] { takeThrough("*)"); } -> channel(HIDDEN);
MarkedSlash  : '/*' [%!@] { takeThrough("*/"); } -> channel(HIDDEN);

LineComment  : ('--' (~[%!@\n] ~'\n'*)? | '//' ~'\n'*) -> skip;
BlockComment : ('(*' (~[%!@] .*?)?? '*)' | '/*' (~[%!@] .*?)?? '*/') -> skip;
Unclosed     : '(*' | '/*';
Space        : [ \t\r\n\f\u00A0]+ -> skip;
Stray        : .;

fragment Opening  : '--' | '(*' | '/*';
// In a modal formula, an expression in braces may hold a record, and so a `;`.
fragment Braced   : '{' (~[{}"] | '{' (~[{}"] | '{' ~[{}"]* '}')* '}')* '}';
fragment Digits   : [0-9]+;
fragment HexDigits : [0-9a-fA-F]+;
fragment Exponent : [eE] [+-]? Digits;
