/** gzip, zlib, zstd and Snappy. The libraries decode blocks, and the framing is checked here. */
@org.jspecify.annotations.NullMarked
package io.questdb.kafka.format.compression;
