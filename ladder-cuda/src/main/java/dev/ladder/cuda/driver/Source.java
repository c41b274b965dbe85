package dev.ladder.cuda.driver;

import java.util.Map;

/** What to compile: the instance {@code kernel} of a template in {@code file}, which is among {@code texts} by name. */
public record Source(String file, Map<String, String> texts, String kernel, String architecture) {}
