package org.placewright.model.format;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.clusterfile.ClusterNodeNames;
import org.placewright.model.format.csv.CsvReader;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonNodeNames;
import org.placewright.model.format.io.NodeCountCheck;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.pbs.PbsReader;

/** Where each format names its nodes, for a count that does not hold the file. A name that is missed is counted by the reader. */
final class NodeNames {
    private static final Pattern SLURM = Pattern.compile(
            "(?i)\\s*+(?:NodeName=(?!DEFAULT\\b)|(?:Switch|Block|Ring)Name=.*?\\bNodes=|(?:- )?nodes: ++)[\"']?([^\\s\"'#\\\\]++)");
    private static final Pattern SLURM_CONTINUED = Pattern.compile("([^\\s\"'#\\\\]++)");
    private static final Pattern CONDOR = Pattern.compile("\\s*+Machine\\s*+=\\s*+\"([^\"]++)");
    private static final Pattern QMGR = Pattern.compile("(?i)\\s*+(?:create|set|c|s)\\s++n(?:odes?)?\\s++([^\\s@;]++)");
    private static final Pattern FIRST_OF_A_NODE = Pattern.compile("\\s*+(?:Mom|state|ntype)\\s++=");
    private static final Pattern XML = Pattern.compile("([^<]++)</name");
    private static final Pattern FIRST_WORD = Pattern.compile("\\s*+([^\\s#:]++)");
    private static final Pattern ADAPTER = Pattern.compile(
            "\\s*+(?:(?:Ca|Hca)\\s++\\d++\\s++\"(?:[^\"]++\"\\s*+#\\s*+\")?|CA: |CA [^']*+'|\\[[^#]*\"H-[^#]*+#\\s*+\"|.*?[ ;]FI[ ;]++|.*;(?=[^;]* hfi)|.*==>[^\"]*+\"(?=\\S++ (?:HCA-|mlx|hfi|qib)))([^\\s\"';]++)");

    private NodeNames() {}

    static Optional<NodeCountCheck.Finder> finder(SourceFile head) {
        return Importer.familyOf(head)
                .flatMap(family -> DocReader.looksLikeJson(head)
                        ? Optional.of(new JsonNodeNames())
                        : switch (family) {
                            case CLUSTER_FILE -> Optional.of(ClusterNodeNames.finder(head));
                            case CSV -> CsvReader.namesInARow(head).map(NodeCountCheck::byLine);
                            case HTCONDOR -> Optional.of(NodeCountCheck.byLine(line -> found(CONDOR, line)));
                            case FABRIC_SCAN -> Optional.of(NodeCountCheck.byLine(line -> found(ADAPTER, line)));
                            case PBS, TORQUE -> Optional.of(ofPbs(head));
                            default -> Optional.of(ofSlurm());
                        });
    }

    private static NodeCountCheck.Finder ofSlurm() {
        return NodeCountCheck.byLine(new UnaryOperator<>() {
            private boolean goesOn;

            @Override
            public String apply(String line) {
                String list = found(goesOn ? SLURM_CONTINUED : SLURM, line);
                goesOn = list.endsWith(",") && line.endsWith(list + "\\");
                return list;
            }
        });
    }

    private static NodeCountCheck.Finder ofPbs(SourceFile head) {
        if (head.text().contains("<Node>")) {
            return NodeCountCheck.bySeparator('>', piece -> found(XML, piece));
        }
        if (new PbsReader().recogniseAmbiguous(head).isEmpty()) {
            return NodeCountCheck.byLine(line -> found(FIRST_WORD, line));
        }
        return NodeCountCheck.byLine(new UnaryOperator<>() {
            private String before = "";

            @Override
            public String apply(String line) {
                String heading = before;
                before = line.isBlank() ? before : line.strip();
                return !heading.contains(" ") && FIRST_OF_A_NODE.matcher(line).lookingAt()
                        ? heading
                        : found(QMGR, line);
            }
        });
    }

    private static String found(Pattern names, String line) {
        Matcher found = names.matcher(line);
        return found.lookingAt() ? found.group(1) : "";
    }
}
