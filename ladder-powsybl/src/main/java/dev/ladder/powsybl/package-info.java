/** Ladder in place of KLU in the PowSyBl power-flow engine. */
@NullMarked
package dev.ladder.powsybl;

import org.jspecify.annotations.NullMarked;
