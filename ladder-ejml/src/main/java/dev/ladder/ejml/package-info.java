/** Ladder behind EJML's sparse solver interface. */
@NullMarked
package dev.ladder.ejml;

import org.jspecify.annotations.NullMarked;
