// TypeScript compiles an enum to a function that fills an object in both directions, which no bundler can drop.
// This compiles it to an object literal, and each mention of a member to its number.
import ts from 'typescript';

export const plainEnums = {
  type: 'program',
  factory: (program) => (context) => {
    const { factory } = context;
    const checker = program.getTypeChecker();
    const valueOf = (member) => {
      const value = checker.getConstantValue(member);
      const size = factory.createNumericLiteral(Math.abs(value));
      return value < 0 ? factory.createPrefixMinus(size) : size;
    };

    function toLiteral({ modifiers, name, members }) {
      const fields = members.map((member) => factory.createPropertyAssignment(member.name, valueOf(member)));
      const object = factory.createVariableDeclaration(
        name,
        undefined,
        undefined,
        factory.createObjectLiteralExpression(fields),
      );
      return factory.createVariableStatement(
        modifiers,
        factory.createVariableDeclarationList([object], ts.NodeFlags.Const),
      );
    }

    function visit(node) {
      if (ts.isEnumDeclaration(node)) return toLiteral(node);
      const member =
        ts.isPropertyAccessExpression(node) && checker.getSymbolAtLocation(node)?.valueDeclaration;
      const isMention = member && ts.isEnumMember(member) && member.parent.name.text === node.expression.text;
      return isMention ? valueOf(member) : ts.visitEachChild(node, visit, context);
    }
    return (file) => ts.visitNode(file, visit);
  },
};
