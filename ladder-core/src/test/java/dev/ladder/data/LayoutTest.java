package dev.ladder.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private static List<Long> positions(Layout layout) {
        List<Long> positions = new ArrayList<>();
        for (int member = 0; member < layout.count(); member++) {
            for (int j = 0; j < layout.columns(); j++) {
                for (int i = 0; i < layout.rows(); i++) {
                    positions.add(layout.offset(member) + i * layout.increment() + j * layout.leadingDimension());
                }
            }
        }
        return positions;
    }

    private static List<Long> longs(int... values) {
        return IntStream.of(values).asLongStream().boxed().toList();
    }

    @Test
    void boxesHoldTheirLinesInRowMajorOrder() {
        int[] shape = {4, 3, 6, 5};
        Random random = new Random(3);
        for (int trial = 0; trial < 200; trial++) {
            int axis = trial % shape.length;
            int[] from = IntStream.of(shape).map(_ -> random.nextInt(2)).toArray();
            int[] to = IntStream.of(shape)
                    .map(extent -> extent - random.nextInt(3))
                    .toArray();
            List<Long> cells = List.of(0L);
            int[] slowestFirst = IntStream.concat(IntStream.range(0, 4).filter(k -> k != axis), IntStream.of(axis))
                    .toArray();
            for (int k : slowestFirst) {
                long stride = IntStream.of(shape).skip(k + 1).reduce(1, (a, b) -> a * b);
                cells = cells.stream()
                        .flatMap(cell -> IntStream.range(from[k], to[k]).mapToObj(i -> cell + i * stride))
                        .toList();
            }
            assertThat(positions(Layout.boxAlongAxis(axis, from, to, shape))).isEqualTo(cells);
        }
    }

    @Test
    void theInteriorLeavesOutTheGhosts() {
        assertThat(positions(Layout.interiorAlongAxis(0, 1, 4, 5))).isEqualTo(longs(6, 11, 7, 12, 8, 13));
        assertThat(positions(Layout.interiorAlongAxis(0, 2, 6))).isEqualTo(longs(2, 3));
        for (int axis = 0; axis < 3; axis++) {
            assertThat(Layout.interiorAlongAxis(axis, 0, 3, 4, 5)).isEqualTo(Layout.alongAxis(axis, 3, 4, 5));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Layout.interiorAlongAxis(0, 2, 9, 3))
                .withMessageContaining("axis 1 of the shape [9, 3] has no room");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Layout.interiorAlongAxis(0, -1, 9, 3))
                .withMessageContaining("ghosts is -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Layout.boxAlongAxis(0, new int[2], new int[] {9, 4}, 9, 3))
                .withMessageContaining("does not lie in the shape");
    }

    @Test
    void factoriesPlaceEntriesAsDocumented() {
        assertThat(positions(Layout.strided(2, 3))).isEqualTo(longs(0, 1, 2, 3, 4, 5));
        assertThat(positions(Layout.interleaved(2, 3))).isEqualTo(longs(0, 3, 1, 4, 2, 5));
        assertThat(positions(Layout.matrix(2, 2).withLeadingDimension(5).withOffset(1)))
                .isEqualTo(longs(1, 2, 6, 7));
        assertThat(positions(Layout.vector(3).withIncrement(2).reversed())).isEqualTo(longs(4, 2, 0));
        assertThat(positions(Layout.alongAxis(1, 2, 3, 2))).isEqualTo(longs(0, 2, 4, 1, 3, 5, 6, 8, 10, 7, 9, 11));
        assertThat(Layout.alongAxis(0, 3, 2)).isEqualTo(Layout.interleaved(3, 2));
        assertThat(Layout.alongAxis(1, 3, 2)).isEqualTo(Layout.strided(2, 3));
    }

    @Test
    void badSizesAndStridesAreNamed() {
        Buffer<Float64> four = Buffer.wrap(new double[4]);
        assertThatIllegalArgumentException().isThrownBy(() -> Layout.vector(-1)).withMessageContaining("length is -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Layout.vector(3).withIncrement(Long.MAX_VALUE))
                .withMessageContaining("overflow");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Layout.strided(1, 1 << 20).batched(1 << 20, 0))
                .withMessageContaining("overflow");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> four.as(Layout.vector(5)))
                .withMessageContainingAll("has 4 elements", "needs 5");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> four.as(Layout.vector(2).withIncrement(-1)))
                .withMessageContaining("position -1");
    }

    private static Layout randomLayout(Random random) {
        Layout layout = Layout.matrix(random.nextInt(1, 5), random.nextInt(1, 3))
                .withIncrement(random.nextInt(-9, 10))
                .withLeadingDimension(random.nextInt(-20, 21));
        for (int axes = random.nextInt(3); axes > 0; axes--) {
            layout = layout.batched(random.nextInt(1, 4), random.nextInt(-30, 31));
        }
        return layout.withOffset(random.nextInt(170, 200));
    }

    @Test
    void overlapsAreExactlyThoseThatEnumerationFinds() {
        Random random = new Random(5);
        double[] array = new double[800];
        Buffer<Float64> reals = Buffer.wrap(array);
        Buffer<Complex128> complexes = Buffer.wrap(ElementType.COMPLEX128, array);
        for (int trial = 0; trial < 5000; trial++) {
            Layout first = randomLayout(random);
            Layout second = randomLayout(random);
            List<Long> taken = positions(first);
            assertThat(reals.as(first).overlapsItself()).isEqualTo(new HashSet<>(taken).size() < taken.size());
            assertThat(reals.as(first).overlaps(reals.as(second)))
                    .isEqualTo(!Collections.disjoint(taken, positions(second)));
            assertThat(complexes.as(second).overlaps(reals.slice(181, 600).as(first)))
                    .isEqualTo(taken.stream().anyMatch(at -> positions(second).contains((at + 181) / 2)));
        }
    }

    @Test
    void overlapsAreFoundAcrossListsOfBuffers() {
        Buffer<Float64> all = Buffer.wrap(new double[12]);
        Layout pair = Layout.vector(2);
        Operand<Float64> apart = Operand.of(all.type(), List.of(all.slice(6, 2), all.slice(0, 6)), pair);
        assertThat(apart.overlapsItself()).isFalse();
        assertThat(apart.overlaps(all.slice(2, 4).as(Layout.vector(4)))).isFalse();
        assertThat(apart.overlaps(all.slice(7, 2).as(pair))).isTrue();
        assertThat(Operand.of(all.type(), List.of(all, all.slice(1, 2)), pair).overlapsItself())
                .isTrue();
    }
}
