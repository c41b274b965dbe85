/** The referee of banded and block matrices: slow, stable methods for the few that the kernels cannot vouch for. */
@NullMarked
package dev.ladder.internal.pivoting.band;

import org.jspecify.annotations.NullMarked;
