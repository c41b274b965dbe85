package dev.ladder.cuda.runtime;

import dev.ladder.data.ElementType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Names one instance of a kernel template in a {@code .cu} resource. */
public record Kernel(String file, String name, List<Object> templateArguments) {
    /** Template arguments are element types, integers or booleans. */
    public static Kernel of(String file, String name, Object... templateArguments) {
        return new Kernel(file, name, Arrays.asList(templateArguments));
    }

    /** Returns the instance's name in C++. */
    public String expression() {
        return templateArguments.isEmpty()
                ? name
                : templateArguments.stream().map(Kernel::spell).collect(Collectors.joining(", ", name + "<", ">"));
    }

    private static String spell(Object argument) {
        if (argument instanceof ElementType<?> type) {
            String real = type.isSinglePrecision() ? "float" : "double";
            return type.isComplex() ? "Complex<" + real + ">" : real;
        }
        return argument.toString();
    }
}
