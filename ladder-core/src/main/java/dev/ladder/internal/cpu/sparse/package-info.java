/** What all sparse methods on the CPU share: the values of a matrix, the face of its factors, and their drift. */
@NullMarked
package dev.ladder.internal.cpu.sparse;

import org.jspecify.annotations.NullMarked;
