/** The pattern of sparse triangular factors, and the order in which parallel hardware may compute and apply them. */
@NullMarked
package dev.ladder.internal.schedule;

import org.jspecify.annotations.NullMarked;
