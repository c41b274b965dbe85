/** What all commands share: options, errors, progress and number formats. */
@NullMarked
package dev.ladder.cli.support;

import org.jspecify.annotations.NullMarked;
