package sample;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Lists the results of each kind of {@code invokedynamic} that the expander replaces. */
public final class Sites implements Supplier<List<Object>> {
    private final int own = 3;

    record Mixed(boolean flag, byte small, char letter, long large, float single, double number, String text) {}

    record Empty() {}

    interface Greeter {
        default Supplier<String> greeting() {
            return () -> "from " + name();
        }

        String name();
    }

    private static final class Secret {
        private Secret(long unused) {}

        private Supplier<String> tell() {
            return () -> "secret";
        }
    }

    @Override
    public List<Object> get() {
        List<Object> results = new ArrayList<>();
        long wide = Long.parseLong("5000000000");
        double half = 0.5 * own;
        results.add(((DoubleUnaryOperator) x -> x * half + wide + own).applyAsDouble(2));
        results.add(((IntToDoubleFunction) Math::sqrt).applyAsDouble(9));
        results.add(((Function<Integer, Object>) Long::toBinaryString).apply(6));
        results.add(((Function<String, Object>) String::length).apply("four"));
        results.add(((ToLongFunction<List<Integer>>) List::getFirst).applyAsLong(List.of(8)));
        results.add(((Predicate<List<Boolean>>) List::getFirst).test(List.of(true)));
        results.add(((BiFunction<String, Character, Integer>) String::indexOf).apply("abc", 'c'));
        results.add(((IntFunction<Secret>) Secret::new).apply(1).tell().get());
        results.add(((IntFunction<int[]>) int[]::new).apply(2).length);
        results.add(((Greeter) () -> "me").greeting().get());
        ((Consumer<Object>) results::add).accept("result dropped");
        List<Mixed> records = Stream.of(0.0, -0.0, Double.NaN)
                .flatMap(x -> Stream.of("a", null).map(text -> new Mixed(true, (byte) -1, 'c', wide, 0.1f, x, text)))
                .toList();
        for (Mixed record : records) {
            results.addAll(List.of(record.toString(), record.hashCode(), record.equals(null), record.equals("a")));
            records.forEach(other -> results.add(record.equals(other)));
        }
        results.addAll(List.of(new Empty().toString(), new Empty().hashCode(), new Empty().equals(new Empty())));
        Stream.of(null, "", "long", 1, 2.0).forEach(object -> results.add(kind(object)));
        return results;
    }

    private static String kind(Object object) {
        return switch (object) {
            case null -> "null";
            case String text when text.isEmpty() -> "empty";
            case CharSequence _ -> "text";
            case Integer _ -> "integer";
            default -> "other";
        };
    }
}
