/** What every storage scheme for sparse factors supplies. */
@NullMarked
package dev.ladder.internal.cpu.factors;

import org.jspecify.annotations.NullMarked;
