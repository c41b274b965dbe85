/** The operations that a back end supplies, and the checks that come before them. */
@NullMarked
package dev.ladder.internal.backend;

import org.jspecify.annotations.NullMarked;
