package dev.ladder.internal.cpu.specialiser;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.VectorUnit;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The variants of one kernel, each a hidden class made from the template on first use.
 *
 * <p>A template is a stateless top-level class that implements the kernel's interface with the vocabulary of {@link
 * dev.ladder.internal.cpu.arithmetic.Value}. Each variant is the code that one would write by hand for that type, with
 * a profile of its own, so its speed rests neither on inlining heuristics nor on escape analysis of our own objects.
 *
 * @param <K> the kernel's interface
 */
public final class Specialised<K> {
    /** HotSpot's HugeMethodLimit: a longer method is only ever interpreted. */
    private static final int LONGEST_COMPILED_METHOD = 8000;

    private final Class<K> kernel;
    private final Class<? extends K> template;
    private final int parameter;
    private final AtomicReferenceArray<K> variants = new AtomicReferenceArray<>(24);

    public Specialised(Class<K> kernel, Class<? extends K> template) {
        this(kernel, template, 0);
    }

    /** Gives the template a {@link #parameter}. */
    public Specialised(Class<K> kernel, Class<? extends K> template, int parameter) {
        this.kernel = kernel;
        this.template = template;
        this.parameter = parameter;
    }

    /** Returns a template's parameter, given its own lookup. In a static final field, the JIT compiler folds it. */
    public static int parameter(MethodHandles.Lookup variant) {
        try {
            return MethodHandles.classData(variant, ConstantDescs.DEFAULT_NAME, int.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot read the parameter of " + variant, e);
        }
    }

    /** Returns the one-lane variant. Pass {@code plain} only if every memory that it will see is plain. */
    public K scalar(ElementType<?> type, boolean plain) {
        return get(type, 0, plain);
    }

    /** Returns the variant with this many lanes, which is 1, the machine's number for the type, or twice that. */
    public K withLanes(int lanes, ElementType<?> type, boolean plain) {
        return get(type, lanes == 1 ? 0 : lanes * type.realType().bytes() * Byte.SIZE / VectorUnit.BITS, plain);
    }

    private K get(ElementType<?> type, int vectors, boolean plain) {
        int index = 8 * vectors + (type.isSinglePrecision() ? 4 : 0) + (type.isComplex() ? 2 : 0) + (plain ? 1 : 0);
        K known = variants.get(index);
        return known != null ? known : define(index, new Variant(type, vectors, plain));
    }

    private synchronized K define(int index, Variant variant) {
        K known = variants.get(index);
        if (known != null) {
            return known;
        }
        try {
            Constructor<?> constructor = MethodHandles.privateLookupIn(template, MethodHandles.lookup())
                    .defineHiddenClassWithClassData(specialise(variant), parameter, true)
                    .lookupClass()
                    .getDeclaredConstructor();
            constructor.setAccessible(true);
            K made = kernel.cast(constructor.newInstance());
            variants.set(index, made);
            return made;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot specialise " + template.getName() + " for " + variant, e);
        }
    }

    private byte[] specialise(Variant variant) {
        Bodies bodies = new Bodies();
        ClassModel model = bodies.parse(template.getName().replace('.', '/'));
        ClassFile files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(template.getClassLoader())));
        byte[] bytes = files.transformClass(model, (builder, element) -> {
            if (!(element instanceof MethodModel method)) {
                builder.with(element);
            } else if (!Bodies.isExpanded(method)) {
                builder.withMethodBody(
                        method.methodName(),
                        method.methodType(),
                        method.flags().flagsMask(),
                        code -> Expansion.write(variant, bodies, method, code));
            }
        });
        for (MethodModel method : files.parse(bytes).methods()) {
            int length = method.findAttribute(Attributes.code()).orElseThrow().codeLength();
            if (length > LONGEST_COMPILED_METHOD) {
                throw new IllegalStateException(template.getSimpleName() + "." + method.methodName() + " takes "
                        + length + " bytes for " + variant + ", too many for the JIT compiler: split it");
            }
        }
        return bytes;
    }
}
