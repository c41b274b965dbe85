package dev.ladder.benchmarks.powsybl;

import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Adds up the time in another factory's solver: in {@code decomposeLU}, and in all calls on what that returns. */
final class TimedFactory implements MatrixFactory {
    private final MatrixFactory factory;
    private final LongAdder nanos = new LongAdder();

    TimedFactory(MatrixFactory factory) {
        this.factory = factory;
    }

    double seconds() {
        return nanos.sum() * 1e-9;
    }

    @Override
    public Matrix create(int rowCount, int columnCount, int estimatedValueCount) {
        Matrix matrix = factory.create(rowCount, columnCount, estimatedValueCount);
        return proxy(Matrix.class, (_, method, arguments) -> {
            if (method.getReturnType() != LUDecomposition.class) {
                return call(matrix, method, arguments);
            }
            Object lu = timed(matrix, method, arguments);
            return proxy(LUDecomposition.class, (_, step, operands) -> timed(lu, step, operands));
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private Object timed(Object target, Method method, Object @Nullable [] arguments) throws Throwable {
        long start = System.nanoTime();
        try {
            return call(target, method, arguments);
        } finally {
            nanos.add(System.nanoTime() - start);
        }
    }

    private static Object call(Object target, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
