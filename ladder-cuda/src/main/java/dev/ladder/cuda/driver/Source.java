package dev.ladder.cuda.driver;

import java.util.List;
import java.util.Map;

/**
 * All that the compiler is given: the instance {@code kernel} of a template in {@code file}, which is among {@code
 * texts} by name, and the options.
 */
public record Source(String file, Map<String, String> texts, String kernel, List<String> options) {}
