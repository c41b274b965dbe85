/** The general method: a system per lane, eliminated in order where that is certified, and else with exchanges. */
@NullMarked
package dev.ladder.internal.cpu.banded.elimination;

import org.jspecify.annotations.NullMarked;
