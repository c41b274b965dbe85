package dev.ladder.expander;

import static java.lang.classfile.ClassFile.ACC_ABSTRACT;
import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.ladder.expander.Variant.Width;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Replaces a template by an abstract class, a subclass for each variant, and a table of those. */
final class Template {
    /** HotSpot's HugeMethodLimit: a longer method is only ever interpreted. */
    private static final int LONGEST_COMPILED_METHOD = 8000;

    private static final String INSTANCE = "$instance";

    private final Classes classes;
    private final Bodies bodies;
    private final ClassModel model;
    private final ClassDesc name;
    private final List<MethodModel> methods;
    private final List<Variant> variants;

    Template(Classes classes, Bodies bodies, ClassModel model, Annotation declaration) {
        this.classes = classes;
        this.bodies = bodies;
        this.model = model;
        this.name = model.thisClass().asSymbol();
        this.methods = bodies.methods(model.thisClass().asInternalName());
        this.variants = variants(name, declaration);
    }

    static ClassDesc tableOf(ClassDesc template) {
        return template.nested("Table");
    }

    private static List<Variant> variants(ClassDesc template, Annotation declaration) {
        Width widest = Width.VECTOR;
        boolean twoScalars = false;
        boolean anyMemory = false;
        List<Integer> parameters = List.of(0);
        for (AnnotationElement element : declaration.elements()) {
            switch (element.value()) {
                case AnnotationValue.OfEnum width ->
                    widest = Width.valueOf(width.constantName().stringValue());
                case AnnotationValue.OfBoolean any
                when element.name().equalsString("anyMemory") -> anyMemory = any.booleanValue();
                case AnnotationValue.OfBoolean two -> twoScalars = two.booleanValue();
                case AnnotationValue.OfArray values ->
                    parameters = values.values().stream()
                            .map(value -> ((AnnotationValue.OfInt) value).intValue())
                            .toList();
                default -> throw new Refusal("@Template has an unknown element, " + element.name());
            }
        }
        List<Variant> variants = new ArrayList<>();
        for (Variant.Scalar type : Variant.Scalar.values()) {
            Set<Width> widths = EnumSet.range(Width.SCALAR, widest);
            if (type.isComplex()) {
                widths.remove(Width.TWO_VECTORS);
            }
            if (twoScalars) {
                widths.add(Width.TWO_SCALARS);
            }
            for (Width width : widths) {
                for (boolean plain : anyMemory ? List.of(true, false) : List.of(true)) {
                    for (int parameter : parameters) {
                        variants.add(Variant.of(template, type, width, plain, parameter));
                    }
                }
            }
        }
        variants.sort(Comparator.comparingInt(Variant::key));
        return variants;
    }

    void expand() {
        if (model.fields().stream().anyMatch(field -> !field.flags().has(AccessFlag.STATIC))) {
            throw new Refusal(name.displayName() + " has an instance field, which a template cannot");
        }
        classes.put(base());
        for (Variant variant : variants) {
            byte[] file = subclass(variant.name(), name, ACC_FINAL, builder -> fill(builder, variant));
            checkLengths(classes.format.parse(file));
            classes.put(file);
        }
        classes.put(subclass(
                tableOf(name),
                Bodies.VARIANTS,
                ACC_PUBLIC | ACC_FINAL,
                builder -> builder.withMethodBody(
                        "find", MethodTypeDesc.of(CD_Object, CD_int), ACC_PUBLIC, this::writeTable)));
    }

    /** Returns what callers see: abstract methods, and the static members that need no variant. */
    private byte[] base() {
        // The static initialiser may use the vocabulary, and must load no vector class here.
        Variant neutral = new Variant(name, name, Variant.Scalar.FLOAT64, Width.SCALAR, true, 0);
        return classes.format.build(name, builder -> {
            model.elementStream()
                    .filter(element -> !(element instanceof MethodModel))
                    .forEach(builder);
            builder.withFlags((model.flags().flagsMask() & ~ACC_FINAL) | ACC_ABSTRACT);
            for (MethodModel method : methods) {
                int flags = method.flags().flagsMask();
                if (method.methodName().equalsString(INIT_NAME)) {
                    copy(builder, method, flags & ~ACC_PRIVATE, neutral);
                } else if ((flags & (ACC_PRIVATE | ACC_STATIC)) == 0) {
                    builder.withMethod(
                            method.methodName(), method.methodType(), (flags & ~ACC_FINAL) | ACC_ABSTRACT, _ -> {});
                } else if (isInitialiser(method) || ((flags & ACC_PRIVATE) == 0 && !bodies.needsVariant(method))) {
                    copy(builder, method, flags, neutral);
                }
            }
        });
    }

    /** A variant has its own copy of every method and static field, so that each has a profile of its own. */
    private void fill(ClassBuilder builder, Variant variant) {
        builder.withField(INSTANCE, variant.name(), ACC_STATIC | ACC_FINAL);
        for (FieldModel field : model.fields()) {
            if (field.findAttribute(Attributes.constantValue()).isEmpty()) {
                builder.withField(
                        field.fieldName(), field.fieldType(), field.flags().flagsMask());
            }
        }
        builder.withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, code -> {
            code.new_(variant.name()).dup().invokespecial(variant.name(), INIT_NAME, MTD_void);
            code.putstatic(variant.name(), INSTANCE, variant.name());
            methods.stream()
                    .filter(Template::isInitialiser)
                    .findAny()
                    .ifPresentOrElse(method -> Expansion.write(variant, bodies, method, code), code::return_);
        });
        for (MethodModel method : methods) {
            if (!bodies.isExpanded(method) && !method.methodName().stringValue().startsWith("<")) {
                copy(builder, method, method.flags().flagsMask(), variant);
            }
        }
    }

    private static boolean isInitialiser(MethodModel method) {
        return method.methodName().equalsString(CLASS_INIT_NAME);
    }

    private void copy(ClassBuilder builder, MethodModel method, int flags, Variant variant) {
        builder.withMethodBody(
                method.methodName(),
                method.methodType(),
                flags,
                code -> Expansion.write(variant, bodies, method, code));
    }

    /** Reading a variant's field loads it, and no other. */
    private void writeTable(CodeBuilder code) {
        Label none = code.newLabel();
        List<SwitchCase> cases = variants.stream()
                .map(variant -> SwitchCase.of(variant.key(), code.newLabel()))
                .toList();
        code.iload(1).lookupswitch(none, cases);
        for (int i = 0; i < cases.size(); i++) {
            ClassDesc variant = variants.get(i).name();
            code.labelBinding(cases.get(i).target())
                    .getstatic(variant, INSTANCE, variant)
                    .areturn();
        }
        code.labelBinding(none).aconst_null().areturn();
    }

    private byte[] subclass(ClassDesc made, ClassDesc parent, int flags, Consumer<ClassBuilder> members) {
        return classes.format.build(made, builder -> {
            builder.withFlags(flags).withSuperclass(parent).withVersion(model.majorVersion(), model.minorVersion());
            model.findAttribute(Attributes.sourceFile())
                    .ifPresent(source -> builder.with(SourceFileAttribute.of(source.sourceFile())));
            builder.withMethodBody(
                    INIT_NAME,
                    MTD_void,
                    flags & ACC_PUBLIC,
                    code -> code.aload(0)
                            .invokespecial(parent, INIT_NAME, MTD_void)
                            .return_());
            members.accept(builder);
        });
    }

    private static void checkLengths(ClassModel variant) {
        for (MethodModel method : variant.methods()) {
            int length = method.findAttribute(Attributes.code()).orElseThrow().codeLength();
            if (length > LONGEST_COMPILED_METHOD) {
                throw new Refusal(Classes.describe(method) + " takes " + length
                        + " bytes, too many for the JIT compiler: split it");
            }
        }
    }
}
