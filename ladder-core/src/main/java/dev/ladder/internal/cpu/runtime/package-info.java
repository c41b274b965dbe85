/** Threads and scratch space for CPU kernels. */
@NullMarked
package dev.ladder.internal.cpu.runtime;

import org.jspecify.annotations.NullMarked;
