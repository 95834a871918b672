package org.placewright.app.cli;

import java.util.Map;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Refuses an option whose value was forgotten, before it takes the next option for it. picocli's own check would also
 * refuse {@code --qsub '-h -l select=2'} and {@code --qsub=-h}.
 */
public final class MissingValues implements CommandLine.IParameterPreprocessor {
    /** The label of a value that is another program's options. */
    public static final String OPTIONS = "OPTIONS";

    @Override
    public boolean preprocess(Stack<String> arguments, CommandSpec root, ArgSpec unused, Map<String, Object> info) {
        CommandSpec command = root;
        // The first argument is on top of the stack.
        int at = arguments.size() - 1;
        while (at >= 0 && !arguments.get(at).equals("--")) {
            String word = arguments.get(at--);
            CommandLine inner = command.subcommands().get(word);
            OptionSpec option = command.optionsMap().get(nameIn(word));
            if (inner != null) {
                command = inner.getCommandSpec();
            } else if (option != null) {
                for (int given = word.contains("=") ? 1 : 0;
                        given < option.arity().min();
                        given++, at--) {
                    if (at < 0 || isOption(arguments.get(at), option, command)) {
                        throw missing(command, nameIn(word), option, at < 0 ? "" : arguments.get(at));
                    }
                }
            }
        }
        return false;
    }

    /** A word that only looks like an option counts too, since it may be a mistyped --dry-run. */
    private static boolean isOption(String word, OptionSpec owner, CommandSpec command) {
        if (command.optionsMap().containsKey(nameIn(word))) {
            return true;
        }
        return !owner.paramLabel().equals(OPTIONS)
                && (word.matches("--[a-z][a-z-]*")
                        || (word.matches("-\\w\\S+") && command.optionsMap().containsKey(word.substring(0, 2))));
    }

    private static String nameIn(String word) {
        return word.split("=", 2)[0];
    }

    private static ParameterException missing(CommandSpec command, String name, OptionSpec option, String found) {
        int count = option.arity().min();
        return new ParameterException(
                command.commandLine(),
                name + " needs " + (count == 1 ? "a value" : count + " values")
                        + (found.isEmpty() ? "" : " before " + found)
                        + (found.isEmpty() || count > 1
                                ? ""
                                : " (if that is the value, write " + name + "=" + found + ")"));
    }
}
