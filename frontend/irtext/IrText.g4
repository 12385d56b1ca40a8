// The IR's text form. Operation, type and attribute names are plain words, checked by the reader.
grammar IrText;

file       : ('lusir' version=Number)? (program | system*) EOF;
system     : 'system' Symbol '{' (function | definition | body | assumption | target)* '}';
function   : 'function' Symbol '(' (parameters+=type (',' parameters+=type)*)? ')' '->' result=type
             attributes?;
body       : 'define' Symbol operand;
definition : ValueName '=' Word type? Symbol? ('[' index=Number ']')? operands?
             ('init' initial=operand)? ('next' following=operand)? attributes?;
assumption : 'assume' operand attributes?;
target     : kind=('target' | 'reach') String operands attributes?;

program    : 'module' '{' (function | definition | line | node)* '}';
node       : 'node' Symbol '{' (definition | body | line)* '}';
line       : kind=(Word | 'reach') (String | Symbol)? operands? attributes;

operands   : operand (',' operand)*;
operand    : ValueName | literal=(Number | 'true' | 'false') (':' type)? | String ':' type;
type       : Word ('<' (Number (',' Number)? | type ',' type | String (',' variant)*) '>')?;
variant    : String '(' (field (',' field)*)? ')';
field      : String ':' sign=Word? type;
attributes : '{' attribute (',' attribute)* '}';
attribute  : key=Word (word=Word | String+ (':' Number)* | Number)?;

Number     : '-'? ([0-9] ([0-9a-zA-Z./] | [eE] [+-])* | 'inf' | 'nan');
Word       : [a-z]+;
ValueName  : '%' (Plain | String);
Symbol     : '@' (Plain | String);
String     : '"' (~["\\\r\n] | '\\' [0-9a-fA-F] [0-9a-fA-F])* '"';
Space      : ([ \t\r\n\f\u00A0] | '//' ~[\n]*)+ -> skip;
Stray      : .;

fragment Plain : [A-Za-z0-9_.~!#[\]]+;
