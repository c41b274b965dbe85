/** What lets a block solve vouch for its result. */
@NullMarked
package dev.ladder.internal.cpu.block.check;

import org.jspecify.annotations.NullMarked;
