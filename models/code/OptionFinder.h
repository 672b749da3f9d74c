#pragma once

#include "models/code/Program.h"
#include "models/code/ScriptOption.h"

namespace tw {

/// Finds a script's options, from argparse, click, Typer, absl, Fire, HfArgumentParser or Hydra.
class OptionFinder {
public:
    explicit OptionFinder(const Program& program) : m_program(program) {}

    ScriptOptions find()
    {
        m_options.isComplete = true;
        m_program.forEachCall([this](const Program::File& file, const CallSite& site) { readCall(file, site); });
        readCommands();

        // With several parsers or subcommands, which options apply is not known.
        if (m_parsers != 1) {
            m_options.isComplete = false;
            for (ScriptOption& option : m_options.list)
                option.isRequired = false;
        }
        if (m_program.mentions("argv") && !m_program.calls(R"(absl\..*)"))
            m_options.isComplete = false;
        return m_options;
    }

private:
    using OptionStyle = ScriptOption::Style;

    void add(ScriptOption option);
    static void setDefault(ScriptOption& option, const Term& value);
    static QString helpIn(const Term& help);
    bool setNames(ScriptOption& option, const Term& call);
    void readCall(const Program::File& file, const CallSite& site);
    void noteParserPassedOn(const Term& call);
    void readParser(const Term& call);
    void readArgparse(const CallSite& site, const CodePlace& place);
    void setAnnotatedType(ScriptOption& option, const Parameter& parameter) const;
    void readDataclass(const Term& name, int depth);
    void readDataclassField(const Parameter& field, const QString& file);
    void readAbsl(const Term& call, const CodePlace& place);
    void readFire(const Term& call);
    void readHydra(const Term& call, const Program::File& file);

    // CommandOptions.cpp: click and Typer.
    void readCommands();
    static void splitSwitch(ScriptOption& option);
    void readClick(const Program::File& file, const Definition& function);
    void readTyper(const Program::File& file, const Definition& function);
    void nameTyperOption(ScriptOption& option, const QList<Term>& names);

    const Program& m_program;
    ScriptOptions m_options;
    QHash<QString, bool> m_isAdded;
    int m_parsers = 0;
};

} // namespace tw
