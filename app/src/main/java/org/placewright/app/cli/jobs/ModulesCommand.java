package org.placewright.app.cli.jobs;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.site.ModuleCheck;
import org.placewright.model.site.ModuleSystem;
import org.placewright.model.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "modules",
        description = "Check a script's module lines with the real Lmod or Environment Modules. Exits 1 on a finding.",
        customSynopsis = "placewright modules check --modulepath DIR [--system SYSTEM] [--json] SCRIPT",
        footer = {
            "Nothing else of the script is run. The module files are, so use a module path that you trust.",
            "",
            "Example:",
            "  placewright modules check --modulepath /opt/modulefiles job.sh"
        })
public final class ModulesCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "ACTION", hidden = true)
    String action;

    @Parameters(index = "1", paramLabel = "SCRIPT")
    Path script;

    @Option(
            names = "--modulepath",
            required = true,
            paramLabel = "DIR",
            description = "Folders of module files, joined by colons or given again.")
    List<String> folders;

    @Option(
            names = "--system",
            paramLabel = "SYSTEM",
            description = "lmod or environment-modules (default: your shell's, or the one installed).")
    @Nullable
    ModuleSystem system;

    @Option(names = "--json", description = "Print one JSON value.")
    boolean json;

    @Override
    public Integer call() {
        if (!action.equals("check")) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "expected 'check', not " + Words.quote(action));
        }
        ModuleCheck.Report report = ModuleCheck.run(
                SourceFile.read(script), String.join(":", folders), system == null ? ModuleSystem.installed() : system);
        report.warnings().forEach(this::warn);
        if (json) {
            printJson(Doc.list(report.findings().stream()
                    .map(finding -> Doc.mapping()
                            .put("code", Words.of(finding.kind()))
                            .put("line", finding.place().line())
                            .put("message", finding.message())
                            .put("modules", Doc.texts(finding.modules())))));
        } else {
            report.findings().forEach(finding -> print(finding + " [" + Words.of(finding.kind()) + "]"));
            print((report.findings().isEmpty()
                            ? "No findings"
                            : Words.count(report.findings().size(), "finding")) + ", with " + Words.of(report.system())
                    + ".");
        }
        return report.findings().isEmpty() ? ExitCode.DONE : ExitCode.NO;
    }
}
