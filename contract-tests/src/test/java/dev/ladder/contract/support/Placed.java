package dev.ladder.contract.support;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An operand under test, padded with NaN and a huge number in turn: both spoil a result that reads them, and the
 * number shows an update in place. Its entries are given and read back packed: member after member, each
 * column-major, complex ones as adjacent parts.
 */
public final class Placed<T> {
    private static final int TRAILING_PADDING = 3;

    private final Operand<T> operand;
    private final List<double[]> original = new ArrayList<>();

    private Placed(Target target, Context context, ElementType<T> type, Layout layout, int lists, double[] packed) {
        List<Buffer<T>> buffers = new ArrayList<>();
        int[] positions = positions(type, layout);
        for (int list = 0; list < lists; list++) {
            double[] image = new double[(int) (layout.requiredLength() + TRAILING_PADDING) * type.parts()];
            Arrays.setAll(image, k -> k / type.parts() % 2 == 0 ? Double.NaN : 0x1p100);
            for (int k = 0; k < positions.length; k++) {
                image[positions[k]] = packed[list * positions.length + k];
            }
            buffers.add(target.buffer(context, type, image));
            original.add(Numbers.read(Numbers.wrap(type, image)));
        }
        this.operand = lists == 1 ? buffers.getFirst().as(layout) : Operand.of(type, buffers, layout);
    }

    public static <T> Placed<T> of(
            Target target, Context context, ElementType<T> type, Layout layout, double... packed) {
        return new Placed<>(target, context, type, layout, 1, packed);
    }

    /** Places each of {@code count} members in a buffer of its own. */
    public static <T> Placed<T> inBuffers(
            Target target, Context context, ElementType<T> type, Layout member, int count, double... packed) {
        return new Placed<>(target, context, type, member, count, packed);
    }

    /** Walks the layout by its definition, apart from the library's own indexing. */
    private static int[] positions(ElementType<?> type, Layout layout) {
        int[] positions = new int[layout.count() * layout.columns() * layout.rows() * type.parts()];
        int next = 0;
        for (int member = 0; member < layout.count(); member++) {
            long first = layout.offset();
            int rest = member;
            for (int axis = 0; axis < layout.batchAxes(); axis++) {
                first += rest % layout.batchExtent(axis) * layout.batchStride(axis);
                rest /= layout.batchExtent(axis);
            }
            for (int j = 0; j < layout.columns(); j++) {
                for (int i = 0; i < layout.rows(); i++) {
                    long element = first + i * layout.increment() + j * layout.leadingDimension();
                    for (int part = 0; part < type.parts(); part++) {
                        positions[next++] = (int) element * type.parts() + part;
                    }
                }
            }
        }
        return positions;
    }

    public Operand<T> operand() {
        return operand;
    }

    /** Returns the entries, packed, after checking that the padding is untouched. */
    public double[] read() {
        int[] positions = positions(operand.type(), operand.layout());
        double[] packed = new double[positions.length * original.size()];
        for (int list = 0; list < original.size(); list++) {
            double[] image = Numbers.read(operand.buffers().get(list));
            double[] expected = original.get(list).clone();
            for (int k = 0; k < positions.length; k++) {
                packed[list * positions.length + k] = image[positions[k]];
                expected[positions[k]] = image[positions[k]];
            }
            assertArrayEquals(expected, image, "padding was written");
        }
        return packed;
    }

    public void assertUntouched() {
        for (int list = 0; list < original.size(); list++) {
            assertArrayEquals(original.get(list), Numbers.read(operand.buffers().get(list)), "an input was written");
        }
    }
}
