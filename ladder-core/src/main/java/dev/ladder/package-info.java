/** Contexts, which choose a back end, and the ways in which a solver reports trouble. */
@NullMarked
package dev.ladder;

import org.jspecify.annotations.NullMarked;
