package org.placewright.app.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.placewright.app.cli.edit.EditCommand;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Every command with its flags, parameters and actions, as JSON. With a release's jars on the class path it lists that release's. */
public final class CommandTree {
    private CommandTree() {}

    public static void main(String[] arguments) {
        System.out.println(json());
    }

    public static ObjectNode json() {
        ObjectNode tree = JsonNodeFactory.instance.objectNode();
        add(Cli.parser(location -> {}, "--help"), tree);
        return tree;
    }

    private static void add(CommandLine command, ObjectNode tree) {
        ObjectNode entry = tree.putObject(command.getCommandSpec().qualifiedName());
        ObjectNode flags = entry.putObject("flags");
        for (OptionSpec option : command.getCommandSpec().options()) {
            for (String name : option.names()) {
                describe(option, flags.putObject(name));
            }
        }
        ObjectNode parameters = entry.putObject("parameters");
        for (PositionalParamSpec parameter : command.getCommandSpec().positionalParameters()) {
            describe(parameter, parameters.putObject(parameter.index().toString()));
        }
        if (command.getCommand() instanceof EditCommand edit) {
            ObjectNode actions = entry.putObject("actions");
            edit.actions().forEach(action -> actions.put(action, true));
        }
        command.getSubcommands().values().forEach(inner -> add(inner, tree));
    }

    /** Only what is allowed is listed, so that a later release may allow more. */
    private static void describe(ArgSpec argument, ObjectNode entry) {
        entry.put("values", argument.isOption() ? argument.arity().max() : 1);
        if (!argument.required()) {
            entry.put("optional", true);
        }
    }
}
