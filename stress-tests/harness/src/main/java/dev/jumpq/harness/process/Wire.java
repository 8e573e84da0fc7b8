package dev.jumpq.harness.process;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;

/** Messages between parent and child: a line of JSON each, between marks that set it off. */
final class Wire {
  private static final String START = "\u0002";
  private static final String END = "\u0003";
  private static final ObjectMapper JSON = new ObjectMapper();

  private Wire() {}

  static String encode(Object message) {
    try {
      return START + JSON.writeValueAsString(message) + END + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** False for other output, and for a message that a kill cut short. */
  static boolean isMessage(String line) {
    return line.startsWith(START) && line.endsWith(END);
  }

  static <M> M decode(String line, Class<M> type) {
    try {
      return JSON.readValue(line.substring(START.length(), line.length() - END.length()), type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
