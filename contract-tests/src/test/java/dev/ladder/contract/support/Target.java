package dev.ladder.contract.support;

import dev.ladder.BackendUnavailableException;
import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/**
 * The back ends that every contract runs on. The GPU is among them where there is one. The system property {@code
 * ladder.targets}, such as {@code GPU} or {@code SCALAR,VECTOR}, names them instead, and then a missing GPU fails.
 */
public enum Target {
    /** Scalar arithmetic on one thread, in Java arrays. */
    SCALAR,
    /** Vectors on three threads, in Java arrays. */
    VECTOR,
    /** Vectors on two threads, in native memory. */
    NATIVE,
    GPU;

    public static final String ALL = "dev.ladder.contract.support.Target#all";
    public static final String WITH_TYPES = "dev.ladder.contract.support.Target#withTypes";
    public static final String WITH_REAL_TYPES = "dev.ladder.contract.support.Target#withRealTypes";
    public static final List<ElementType<? extends Scalar>> TYPES =
            List.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128);

    public static Stream<Target> all() {
        String chosen = System.getProperty("ladder.targets");
        return chosen != null
                ? Stream.of(chosen.split(",")).map(Target::valueOf)
                : Stream.of(values()).filter(target -> target != GPU || hasGpu());
    }

    public static Stream<Arguments> withTypes() {
        return all().flatMap(target -> TYPES.stream().map(type -> Arguments.of(target, type)));
    }

    public static Stream<Arguments> withRealTypes() {
        return withTypes().filter(arguments -> !((ElementType<?>) arguments.get()[1]).isComplex());
    }

    public static boolean hasGpu() {
        try {
            return !GpuContext.devices().isEmpty();
        } catch (BackendUnavailableException e) {
            return false;
        }
    }

    public Context open() {
        return switch (this) {
            case SCALAR -> Context.scalarCpu(1);
            case VECTOR -> Context.cpu(3);
            case NATIVE -> Context.cpu(2);
            case GPU -> Context.gpu();
        };
    }

    /** Copies numbers, complex ones as adjacent parts, into this target's kind of memory, rounded to the type. */
    public <T> Buffer<T> buffer(Context context, ElementType<T> type, double... numbers) {
        Buffer<T> host = Numbers.wrap(type, numbers);
        if (this != NATIVE) {
            return context.copyOf(host);
        }
        Buffer<T> copy = Buffer.wrap(type, Arena.ofAuto().allocate(host.length() * type.bytes(), type.bytes()));
        copy.copyFrom(host);
        return copy;
    }
}
