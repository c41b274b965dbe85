package dev.ladder.contract.rocm;

import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.rocm.HipBlas;
import java.util.Map;
import java.util.stream.IntStream;

/** The rotations on cases worked by hand. Member b is the case scaled by b + 1, and each array has its own stride. */
final class RotationExamples {
    private static final int COUNT = 3;

    private final Example<?> example;
    private final String name;
    private final int count;

    private RotationExamples(String name, Example.Bench<?> bench) {
        this.example = new Example<>(HipBlas.class, name, bench);
        this.name = name;
        this.count = name.endsWith("Batched") ? COUNT : 1;
    }

    static Example<?> rot(String name, Example.Bench<?> bench, Routine.Size size) {
        RotationExamples made = new RotationExamples(name, bench);
        ElementType<?> type = bench.type();
        if (type.isComplex()) {
            made.vectors(of(5, 0, 0, 10), of(-5, 4, 0, 6), of(5, 10, 0, 0), of(3, 10, -8, 0));
        } else {
            made.vectors(of(5, 10), of(15, -2), of(15, -10), of(5, -14));
        }
        made.example.array("c", type.realType(), Example.Placement.of(Layout.vector(1)), of(0.6), null);
        made.example.values("s", type.isComplex() ? of(0, 0.8) : of(0.8), null);
        return made.finish();
    }

    /** Member b has H = (b + 1) (2, 3, 4, 5), so that a param taken from another member shows. */
    static Example<?> rotm(String name, Example.Bench<?> bench, Routine.Size size) {
        RotationExamples made = new RotationExamples(name, bench);
        made.example.with("n", 3).emptyWhen(Map.of("n", 0)).emptyWhen(Map.of("n", -1));
        made.vector("x", 2, made.repeated(1, 2, 3), made.scaled(122, 84, 46));
        made.vector("y", -1, made.repeated(30, 20, 10), made.scaled(153, 106, 59));
        double[] params = made.scaled(0, 2, 3, 4, 5);
        IntStream.range(0, made.count).forEach(member -> params[5 * member] = -1);
        made.scalars("param", bench.type(), params, null);
        return made.finish();
    }

    static Example<?> rotg(String name, Example.Bench<?> bench, Routine.Size size) {
        RotationExamples made = new RotationExamples(name, bench);
        ElementType<?> type = bench.type();
        boolean real = !type.isComplex();
        made.scalars("a", type, real ? made.scaled(3) : made.scaled(0, 3), real ? made.scaled(5) : made.scaled(0, 5));
        made.scalars("b", type, real ? made.scaled(4) : made.scaled(4, 0), real ? made.repeated(1 / 0.6) : null);
        made.scalars("c", type.realType(), made.repeated(-9), made.repeated(0.6));
        made.scalars(
                "s",
                type,
                real ? made.repeated(-9) : made.repeated(-9, -9),
                real ? made.repeated(0.8) : made.repeated(0, 0.8));
        return made.finish();
    }

    /** The weights are so large that both are rescaled. */
    static Example<?> rotmg(String name, Example.Bench<?> bench, Routine.Size size) {
        RotationExamples made = new RotationExamples(name, bench);
        made.scalars("d1", bench.type(), made.repeated(0x1p30), made.repeated(51.2));
        made.scalars("d2", bench.type(), made.repeated(0x1p31), made.repeated(102.4));
        made.scalars("x1", bench.type(), made.scaled(Math.sqrt(8)), made.scaled(5120 * Math.sqrt(8)));
        made.scalars("y1", bench.type(), made.scaled(1), null);
        made.scalars(
                "param",
                bench.type(),
                made.repeated(9, 9, 9, 9, 9),
                made.repeated(-1, 4096, -4096 / Math.sqrt(8), 8192 / Math.sqrt(8), 4096));
        return made.finish();
    }

    private static double[] of(double... numbers) {
        return numbers;
    }

    private double[] scaled(double... member) {
        return IntStream.range(0, count * member.length)
                .mapToDouble(k -> (k / member.length + 1) * member[k % member.length])
                .toArray();
    }

    private double[] repeated(double... member) {
        return IntStream.range(0, count * member.length)
                .mapToDouble(k -> member[k % member.length])
                .toArray();
    }

    private void vectors(double[] x, double[] newX, double[] y, double[] newY) {
        example.with("n", 2).emptyWhen(Map.of("n", 0)).emptyWhen(Map.of("n", -1));
        vector("x", -2, scaled(x), scaled(newX));
        vector("y", 3, scaled(y), scaled(newY));
    }

    private void vector(String array, int increment, double[] before, double[] after) {
        int n = example.get("n");
        Layout member = Layout.vector(n).withIncrement(increment).withOffset(increment < 0 ? (1L - n) * increment : 0);
        long stride = add(array, example.type, member, before, after);
        example.with("inc" + array, increment);
        addStride(array, stride);
    }

    private void scalars(String array, ElementType<?> type, double[] before, double[] after) {
        addStride(array, add(array, type, Layout.vector(before.length / count / type.parts()), before, after));
    }

    private long add(String array, ElementType<?> type, Layout member, double[] before, double[] after) {
        long stride = member.requiredLength() + example.arguments.size();
        boolean listed = count > 1 && !name.contains("Strided");
        Example.Passing passing = listed ? Example.Passing.AS_LIST : Example.Passing.IN_ONE_BUFFER;
        example.array(array, type, new Example.Placement(passing, member, count, stride), before, after);
        return stride;
    }

    private void addStride(String array, long stride) {
        if (name.contains("Strided")) {
            example.with("stride " + array, stride);
        }
    }

    private Example<?> finish() {
        return count == 1
                ? example
                : example.with("batchCount", count)
                        .emptyWhen(Map.of("batchCount", 0))
                        .emptyWhen(Map.of("batchCount", -1));
    }
}
