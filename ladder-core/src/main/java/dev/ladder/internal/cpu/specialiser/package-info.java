/** Turns a kernel template into one class per scalar type, vector width and kind of memory. */
@NullMarked
package dev.ladder.internal.cpu.specialiser;

import org.jspecify.annotations.NullMarked;
