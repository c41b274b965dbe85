/** The binding to the CUDA driver and to NVRTC. No other package calls native code. */
@NullMarked
package dev.ladder.cuda.driver;

import org.jspecify.annotations.NullMarked;
