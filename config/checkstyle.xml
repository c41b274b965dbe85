<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="450"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="OneTopLevelClass"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MethodLength">
      <property name="max" value="90"/>
    </module>
    <module name="MissingJavadocType">
      <property name="id" value="publicApi"/>
    </module>
    <module name="MissingJavadocMethod">
      <property name="id" value="publicApi"/>
    </module>
    <!-- Ported code calls these by their upstream names, which have underscores. -->
    <module name="SuppressionXpathSingleFilter">
      <property name="checks" value="MethodName"/>
      <property name="files" value="(RocSolver|RocSolverLog|HipSparse)\.java"/>
    </module>
    <module name="SuppressionXpathSingleFilter">
      <property name="id" value="publicApi"/>
      <property name="files" value="[\\/](test|internal|cuda|cli|benchmarks)[\\/]"/>
    </module>
  </module>
</module>
