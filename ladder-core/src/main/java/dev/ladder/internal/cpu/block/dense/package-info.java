/** Blocks as they lie in work space, and the dense kernels on them. */
@NullMarked
package dev.ladder.internal.cpu.block.dense;

import org.jspecify.annotations.NullMarked;
