package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ladder.contract.promise.Bench.Answer;
import dev.ladder.contract.promise.Bench.Route;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Small systems of integers, with rows scaled by up to 2^70, against exact arithmetic. */
class IntegerSystemsTest {
    private static final int COUNT = Integer.getInteger("ladder.systems", 500);
    private static final int LARGEST_EXPONENT = 70;

    private record Shape(Form form, int order) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(Form.TRIDIAGONAL, 2),
            new Shape(Form.TRIDIAGONAL, 3),
            new Shape(Form.TRIDIAGONAL, 5),
            new Shape(Form.TRIDIAGONAL, 9),
            new Shape(Form.PERIODIC, 3),
            new Shape(Form.PERIODIC, 4),
            new Shape(Form.PERIODIC, 7),
            new Shape(Form.PENTADIAGONAL, 4),
            new Shape(Form.PENTADIAGONAL, 8),
            new Shape(Form.blocks(1), 5),
            new Shape(Form.blocks(2), 4),
            new Shape(Form.blocks(2), 8),
            new Shape(Form.blocks(3), 3),
            new Shape(Form.blocks(3), 9));

    /** The exact arithmetic is done once, for all targets and both precisions. */
    private static final Map<List<Object>, List<Case>> CASES = new ConcurrentHashMap<>();

    private record Case(Square matrix, double[] x, int rank, double condition, Map<Integer, Integer> ranksWithout) {}

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void everyRegularSystemIsRightAndEverySingularOneRefused(Target target, ElementType<T> type) {
        Random random = new Random(type.bytes() + type.parts());
        int singular = 0;
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Shape shape : SHAPES) {
                List<Case> cases =
                        CASES.computeIfAbsent(List.of(shape, type.isComplex()), _ -> cases(shape, type.isComplex()));
                singular += (int)
                        cases.stream().filter(one -> one.rank() < shape.order()).count();
                for (Route route : Route.values()) {
                    List<Square> matrices = new ArrayList<>();
                    List<double[]> sides = new ArrayList<>();
                    for (Case one : cases) {
                        int spread = List.of(0, 8, 30, LARGEST_EXPONENT).get(random.nextInt(4));
                        int[] exponents =
                                random.ints(shape.order(), -spread, spread + 1).toArray();
                        matrices.add(one.matrix().scaled(i -> exponents[i], _ -> 0));
                        sides.add(Square.scaled(one.matrix().times(one.x()), i -> exponents[i]));
                    }
                    List<Answer> answers = bench.solve(shape.form(), matrices, sides, route);
                    for (int k = 0; k < COUNT; k++) {
                        check(cases.get(k), answers.get(k), type, List.of(shape, route, matrices.get(k)));
                    }
                }
            }
        }
        assertThat(singular).isBetween(SHAPES.size() * COUNT / 4, SHAPES.size() * COUNT * 3 / 4);
    }

    private static void check(Case one, Answer answer, ElementType<?> type, Object what) {
        if (one.rank() == one.matrix().order) {
            Expect.right(answer, one.x(), 16 * type.epsilon() * one.condition(), what);
            return;
        }
        Expect.singular(answer, what);
        assertEquals(
                one.rank(),
                one.ranksWithout().computeIfAbsent(answer.pivot(), one.matrix()::rankWithout),
                () -> "column " + answer.pivot() + " depends on no others in " + what);
    }

    private static List<Case> cases(Shape shape, boolean complex) {
        Random random = new Random(31L * SHAPES.indexOf(shape) + (complex ? 1 : 0));
        return Stream.generate(() -> {
                    Square matrix = matrix(random, shape, complex);
                    double[] x = new double[2 * shape.order()];
                    for (int k = 0; k < x.length; k += complex ? 1 : 2) {
                        x[k] = random.nextInt(-3, 4);
                    }
                    int rank = matrix.rankWithout(-1);
                    return new Case(
                            matrix, x, rank, rank < shape.order() ? 0 : matrix.condition(), new ConcurrentHashMap<>());
                })
                .limit(COUNT)
                .toList();
    }

    /** A third of the matrices are given a null vector, since chance alone gives few that have no zero pivot. */
    private static Square matrix(Random random, Shape shape, boolean complex) {
        int order = shape.order();
        int largest = random.nextInt(1, 5);
        double density = random.nextBoolean() ? 1 : 0.8;
        boolean singular = random.nextInt(3) == 0;
        int[] nullVector =
                random.ints(order, 1, 4).map(z -> random.nextBoolean() ? z : -z).toArray();
        Square matrix = new Square(order);
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                if (shape.form().holds(order, i, j) && random.nextDouble() < density) {
                    int re = random.nextInt(-largest, largest + 1);
                    int im = complex ? random.nextInt(-largest, largest + 1) : 0;
                    if (singular) {
                        matrix.add(i, j, re * nullVector[i], im * nullVector[i]);
                        matrix.add(i, i, -re * nullVector[j], -im * nullVector[j]);
                    } else {
                        matrix.add(i, j, re, im);
                    }
                }
            }
        }
        return random.nextBoolean() ? matrix : matrix.transposed(false);
    }
}
