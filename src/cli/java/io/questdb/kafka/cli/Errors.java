package io.questdb.kafka.cli;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Puts what ended a command into plain words. */
final class Errors {
  private Errors() {}

  /** Picocli's own messages quote the arguments, and a mistyped one may be a password. */
  static String ofArguments(ParameterException e, List<String> arguments) {
    return mistake(e, arguments)
        + ". See "
        + e.getCommandLine().getCommandSpec().qualifiedName()
        + " --help";
  }

  private static String mistake(ParameterException e, List<String> arguments) {
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      String argument = unmatched.getUnmatched().get(0);
      String name = argument.replaceFirst("(?s)=.*", "");
      return name.matches("--[a-z-]{1,20}")
          ? "Unknown option " + name
          : "Argument "
              + (arguments.lastIndexOf(argument) + 1)
              + " is not expected"
              + Text.nearest(argument, e.getCommandLine().getSubcommands().keySet())
                  .map(meant -> "; did you mean " + meant + "?")
                  .orElse("");
    } else if (e.getCause() instanceof CliException own) {
      return String.valueOf(own.getMessage());
    } else if (e instanceof MissingParameterException || e instanceof OverwrittenOptionException) {
      return String.valueOf(e.getMessage()).replaceFirst("(?s) but found .*", "");
    } else if (e.getArgSpec() instanceof OptionSpec option) {
      return option.longestName()
          + (option.arity().max() == 0
              ? " takes no value"
              : " needs a valid " + option.paramLabel());
    }
    return String.valueOf(e.getMessage()).replaceFirst("(?s):? '.*", "");
  }

  static String of(Throwable e) {
    Throwable cause = e.getCause();
    if (cause != null && (e instanceof UncheckedIOException || e instanceof ExecutionException)) {
      return of(cause);
    } else if (e instanceof NoSuchFileException missing) {
      return "There is no file " + missing.getFile();
    } else if (e instanceof AccessDeniedException denied) {
      return "Permission is denied for " + denied.getFile();
    } else if (e instanceof CharacterCodingException) {
      return "A file that should be text is not UTF-8";
    } else if (e instanceof TimeoutException) {
      return "Kafka did not answer ("
          + e.getMessage()
          + "). Check --bootstrap-server, and for a secured cluster --command-config";
    }
    boolean worded =
        e instanceof CliException
            || e instanceof KafkaException
            || e instanceof UnavailableException
            || e instanceof SqlException
            || e instanceof IOException
            || e instanceof IllegalArgumentException;
    return (worded && e.getMessage() != null ? e.getMessage() : e.toString())
        + (cause == null ? "" : ": " + cause.getMessage());
  }
}
