package org.placewright.model.format.terminal;

import java.util.regex.Pattern;

/** What schedulers' and fabrics' programs print, known only well enough to tell where one's output starts and ends. */
enum OutputKind {
    NODES("N", "NodeName=(?:[^\\n#]*?|[^\\n#]*+\\s*+[^\\n#]*?)CPU(?:Alloc|Tot)=", Forms.SCONTROL, Forms.SCONTROL),
    PARTITIONS(
            "P",
            "PartitionName=\\S++\\s++AllowGroups=[^#\\\\]{0,4000}?(?:QoS=N/A|JobDefaults=|Total(?:CPUs|Nodes)=)",
            Forms.SCONTROL,
            Forms.SCONTROL),
    TOPOLOGY(
            "SBAR",
            "SwitchName=\\S++ Level=|(?:BlockName|AggregatedBlock)=\\S++ BlockIndex=|RingName=[^\\n]* RingSize=",
            Forms.SCONTROL + "|#",
            Forms.SCONTROL + "|#"),
    JOBS("J", "JobId=\\d++ [^\\n]*\\b(?:Job)?Name=", Forms.SCONTROL, Forms.SCONTROL),
    RESERVATIONS("R", "ReservationName=\\S++ StartTime=", Forms.SCONTROL, Forms.SCONTROL),
    LICENCES("L", "LicenseName=\\S++\\s++Total=", Forms.SCONTROL, Forms.SCONTROL),
    CONFIGURATION("C", "Configuration data as of ", Forms.NOTHING, "\\w[\\w\\[\\]]*+ *=|[\\w ]++:$|Slurmctld\\("),
    ASSOCIATION_MANAGER("C", "Current Association Manager state", Forms.NOTHING, "[^=\\n]*+=|[A-Za-z]++ Records"),
    JOB_TABLE(
            Forms.CAPITALS,
            "(?=[^a-z=\\n]*+$)[^\\n]*\\bJOBID\\b",
            "\\w{3} \\w{3} +\\d+ \\d\\d:\\d\\d:\\d\\d \\d{4}$|CLUSTER: ",
            "\\d|[^\\n]*(?:\\d:\\d\\d|\\||  \\d)|CLUSTER: "),
    TABLE(
            Forms.CAPITALS,
            "(?=[\\w ]*+[|\\n])(?=[^\\n]*\\b(?:Name|Account|User|Cluster|JobID|Priority)\\b)[\\w ]*+(?:(?:\\|[A-Z][\\w ]*+){1,200}+\\|?$|\\n *+-{3,}+ ++-)",
            Forms.NOTHING,
            "[^\\n]*(?:\\||  |--- -)"),
    ACCOUNTS("C", "Cluster - '", "#|\\w+ - '", "#|\\w+ - "),
    PBS_OBJECTS(
            Forms.CAPITALS + "abcdefghijklmnopqrstuvwxyz0123456789_",
            "(?:Queue|Server):?[ \\t]++\\S++[ \\t]*+\\n\\s*+\\w++ +=|[^\\s=#]++[ \\t]*+\\n\\s*+(?:Mom|state|ntype) +=",
            Forms.ATTRIBUTE,
            Forms.ATTRIBUTE + "|(?:Queue|Server):? \\S++$|[\\w.\\[\\]-]++$"),
    PBS_JOBS("J", "Job Id: \\S", Forms.ATTRIBUTE, Forms.ATTRIBUTE + "|Job Id:"),
    PBS_RESERVATIONS("R", "Resv ID: \\S", Forms.ATTRIBUTE, Forms.ATTRIBUTE + "|Resv ID:"),
    QMGR(
            "cs",
            "(?:create|set) (?:resource|queue|node|server|sched|hook) \\S++(?: ?[+-]?=| [\\w.]++ ?[+-]?=| *$)",
            Forms.QMGR,
            Forms.QMGR),
    SLOT_ADS("M", "Machine = \"", Forms.ATTRIBUTE + "|#", Forms.ATTRIBUTE),
    JOB_ADS("C", "ClusterId = \\d", Forms.ATTRIBUTE + "|#|-- \\w+: ", Forms.ATTRIBUTE + "|-- \\w+: "),
    JSON("[{", "(?:\\[\\s*+)?\\{\\s*+\"", Forms.NOTHING, "[\\[\\]{}\",]|[^\\n]*[\\]}\",] *$"),
    XML("<", "<\\?xml |<Data>|<Node>|<Report |<Snapshot ", "<", "<|[^\\n]*</\\w+> *$"),
    IBNETDISCOVER(
            "SCHD",
            "(?:Switch|Ca|Hca)[ \\t]++\\d++[ \\t]++\"|(?:SW|CA) ++\\d++ ++\\d++ ++0x|DR path slid ",
            Forms.IBNETDISCOVER,
            Forms.IBNETDISCOVER),
    IBLINKINFO(
            "0123456789",
            "(?:0x\\p{XDigit}++\\s++)?(?:\"[^\"\\n]*+\"\\s++)?\\d++ ++\\d++\\[[ \\d]*+] *==\\(",
            Forms.IBLINKINFO,
            Forms.IBLINKINFO),
    OMNI_PATH("R0", "Rate ++NodeGUID|Rate;|0x\\p{XDigit}++;\\d++;(?:FI|SW);", Forms.OMNI_PATH, Forms.OMNI_PATH),
    ROUTES("U", "Unicast lids ", Forms.NOTHING, "0x|Unicast |Lid |Port |\\d++ valid lids");

    /** Each matches the start of a line. */
    private static final class Forms {
        static final String CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        static final String NOTHING = "(?!)";
        static final String SCONTROL = "[A-Za-z][\\w/:.]*+=";
        static final String ATTRIBUTE = "[A-Za-z_][\\w.-]*+ +=";
        static final String QMGR =
                "#|Qmgr:|Max open servers|(?i:[a-z]++ ++(?:[qns]|resources?|queues?|nodes?|server|sched|(?:pbs)?hook)\\b)";
        static final String IBNETDISCOVER =
                "#|[a-z]++=|\\[\\d|(?:Switch|Ca|Hca|Rt|SW|CA|RT|Chassis)\\s++\\d|DR path |do |Non-Chassis|Hostname:|ib(?:warn|panic):|src/";
        static final String IBLINKINFO = "#|Switch:? |CA: |0x|[^\\n]*==\\(|ib(?:warn|panic):|src/";
        static final String OMNI_PATH =
                "[^\\n]*(?:0x\\p{XDigit}{8}|;|Link Summary|Links (?:in Fabric|Found))|Focused on|Rate |-{20}";
    }

    /** A line that only this kind has, at or near the start of each output. It may look ahead. */
    final Pattern mark;

    /** The lines that may stand before the mark. */
    final Pattern leading;

    /** The lines after it. Free text may stand among them. */
    final Pattern body;

    /** The characters that the mark may start with, which spare most lines most kinds. */
    private final String firstCharacters;

    OutputKind(String firstCharacters, String mark, String leading, String body) {
        this.firstCharacters = firstCharacters;
        this.mark = Pattern.compile(mark, Pattern.MULTILINE | Pattern.UNIX_LINES);
        this.leading = Pattern.compile(leading);
        this.body = Pattern.compile(body);
    }

    boolean mayStartWith(char first) {
        return firstCharacters.indexOf(first) >= 0;
    }

    boolean isScontrolRecords() {
        return this != TOPOLOGY && leading.pattern().equals(Forms.SCONTROL);
    }

    /** Whether two outputs, one after the other, read as one. */
    boolean isRecords() {
        return isScontrolRecords() || isFoldedAttributes() || isAds();
    }

    boolean isAds() {
        return this == SLOT_ADS || this == JOB_ADS;
    }

    /** Whether qstat prints it, and folds a long value into lines that start with a tab. */
    boolean isFoldedAttributes() {
        return this == PBS_OBJECTS || this == PBS_JOBS || this == PBS_RESERVATIONS;
    }
}
