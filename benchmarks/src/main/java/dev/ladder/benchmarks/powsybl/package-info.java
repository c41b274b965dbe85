/** PowSyBl on Ladder and on KLU. */
@NullMarked
package dev.ladder.benchmarks.powsybl;

import org.jspecify.annotations.NullMarked;
