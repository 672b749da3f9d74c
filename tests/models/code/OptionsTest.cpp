#include "models/code/Arguments.h"
#include "models/formats/CommandLine.h"
#include "models/formats/Json.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>

namespace tw::test {

class OptionsTest : public QObject {
    Q_OBJECT

    static ScriptOptions optionsOf(const QStringList& files)
    {
        const Project project(files);
        return readScript(project.path(), "train.py", false).options;
    }

    /// "name:type=default!(choices)?help" for each, and a last "…" if there may be more.
    static QString summaryOf(const ScriptOptions& options)
    {
        QStringList parts;
        for (const ScriptOption& option : options.list) {
            parts.append(option.name + ':' + option.type
                         + (option.defaultValue.isNull() ? "" : '=' + option.defaultText())
                         + (option.isRequired ? "!" : "")
                         + (option.choices.isEmpty() ? "" : '(' + option.choices.join(',') + ')')
                         + (option.help.isEmpty() ? "" : '?' + option.help));
        }
        return parts.join(' ') + (options.isComplete ? "" : " …");
    }

    static QString parserScript()
    {
        return "import argparse, json\np = argparse.ArgumentParser()\np.add_argument('data', nargs='?')\n"
               "p.add_argument('-r', '--rate')\np.add_argument('--note')\np.add_argument('--sizes', nargs='+')\n"
               "p.add_argument('--fast', action='store_true')\n";
    }

private slots:
    void eachLibrary_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& files, const QString& expected) {
            QTest::newRow(name) << files << expected;
        };

        row("argparse",
            "from argparse import ArgumentParser as P\nRATE = 1e-3\ndef parse():\n    p = P()\n    "
            "p.add_argument('data')\n"
            "    g = p.add_argument_group()\n    g.add_argument('-l', '--lr', type=float, default=RATE, help='now "
            "%(default)s')\n"
            "    p.add_argument('--opt', choices=('a', 'b'), required=True)\n    p.add_argument('--amp', "
            "action='store_true')\nparse()",
            "data:str! --lr:float=1e-3?now 1e-3 --opt:str!(a,b) --amp:bool=false");
        row("in a helper",
            "from cli import parse\nparse()|cli.py=import argparse\ndef parse():\n    "
            "argparse.ArgumentParser().add_argument('--a')\n"
            "if __name__ == '__main__':\n    argparse.ArgumentParser().add_argument('--b')",
            "--a:str");
        row("click",
            "import click\n@click.command()\n@click.argument('data')\n@click.option('--n', '-n', default=3, "
            "help='Times')\n"
            "@click.option('--mode', type=click.Choice(['a', 'b']), required=True)\n@click.option('--amp/--no-amp', "
            "default=True)\ndef main(data, n, mode, amp): pass",
            "data:str! --n:int=3?Times --mode:str!(a,b) --amp:bool=true");
        row("Typer",
            "import typer, enum\napp = typer.Typer()\nclass Mode(str, enum.Enum):\n    a = 'x'\n    b = "
            "'y'\n@app.command()\n"
            "def main(data: str, batch_size: int = 8, mode: Mode = typer.Option(..., '--kind'),\n"
            "         lr: Annotated[float, typer.Option(help='Step')] = 0.1): pass",
            "data:str! --batch-size:int=8 --kind:str!(x,y) --lr:float=0.1?Step");
        row("absl",
            "from absl import flags\nflags.DEFINE_integer('steps', 5, 'Steps')\nflags.DEFINE_enum('opt', None, ['a', "
            "'b'], 'Kind')\nflags.mark_flag_as_required('opt')",
            "--steps:int=5?Steps --opt:str!(a,b)?Kind …");
        row("Fire", "import fire\ndef train(data, lr=0.1, amp=False): pass\nfire.Fire(train)",
            "--data:! --lr:float=0.1 --amp:bool=false");
        row("dataclasses",
            "from dataclasses import field\nfrom transformers import HfArgumentParser, TrainingArguments\nclass "
            "Data:\n    name: str = field(metadata={'help': 'Which'})\n"
            "    size: Optional[int] = None\n    packed: bool = field(default=True)\nHfArgumentParser((Data, "
            "TrainingArguments))",
            "--name:str!?Which --size:int --packed:bool=true …");
        row("Hydra",
            "import hydra\n@hydra.main(config_path='conf', config_name='main')\ndef main(cfg): pass|"
            "conf/main.yaml=defaults:\n- model: small\n- _self_\nlr: 1e-3\ndata:\n  path: "
            "???|conf/model/small.yaml=depth: 2|conf/model/big.yaml=",
            "model:str=small(big,small) lr:float=1e-3 data.path:! model.depth:int=2");
    }

    void eachLibrary()
    {
        QFETCH(QString, files);
        QFETCH(QString, expected);
        QCOMPARE(summaryOf(optionsOf(("train.py=" + files).split('|'))), expected);
    }

    void anEditKeepsEveryOtherWord()
    {
        const ScriptOptions options = optionsOf({"train.py=" + parserScript()});
        const QStringList args{"in.csv", "--other", "x", "-r", "1", "--note=a b"};
        QCOMPARE(withOptionValues(args, options, "--rate", {"2"}).join('|'), "in.csv|--other|x|-r|2|--note=a b");
        QCOMPARE(withOptionValues(args, options, "--rate", {}).join('|'), "in.csv|--other|x|--note=a b");
        QCOMPARE(withOptionValues(args, options, "--fast", {"true"}), args + QStringList{"--fast"});
    }

    void argparseGetsWhatTheFormWasGiven()
    {
        const ScriptOptions options = optionsOf({"train.py=" + parserScript()});
        const QStringList texts{"a", "two words", "-1", "a=b", "it's", "é", "$HOME"};
        QRandomGenerator random(12);
        Tree commandLines = Tree::list();
        Tree expected = Tree::list();
        for (int round = 0; round < 200; ++round) {
            QStringList args;
            Tree values = treeFrom("{data: null, rate: null, note: null, sizes: null, fast: false}");
            for (int edit = 0; edit < 6; ++edit) {
                const ScriptOption& option = options.list.at(random.bounded(int(options.list.size())));
                QStringList given{option.type == "bool" ? "true" : texts.at(random.bounded(int(texts.size())))};
                given += option.takesSeveral ? texts.mid(0, random.bounded(3)) : QStringList();
                given = random.bounded(4) == 0 ? QStringList() : given;
                args = splitCommandLine(joinCommandLine(withOptionValues(args, options, option.name, given))).value();
                QCOMPARE(givenValues(matchArguments(args, options), option).value_or(QStringList()), given);
                values.set(option.variable, option.type == "bool" ? Tree::boolean(!given.isEmpty())
                                            : given.isEmpty()     ? Tree()
                                            : option.takesSeveral ? Tree::list(given)
                                                                  : Tree::string(given.first()));
            }
            commandLines.append(Tree::list(args));
            expected.append(values);
        }
        const QString script =
            parserScript() + "print(json.dumps([vars(p.parse_args(a)) for a in json.load(open(0, 'rb'))]))";
        const Finished python =
            run({defaultPython(), {"-X", "utf8", "-c", script}, {}, writeJson(commandLines).toUtf8()});
        COMPARE_TEXT(python.errors, QString());
        QVERIFY(readJson(python.output)->tree == expected);
    }

    void aPastedCommandGivesItsArguments()
    {
        const auto pasted = [](const QString& text) {
            return withoutProgram(splitCommandLine(text).value()).join('|');
        };
        QCOMPARE(pasted("$ python -u train.py in.csv \\\n  --note \"a b\" # why\n lr=[1,2] ''"),
                 "in.csv|--note|a b|lr=[1,2]|");
        QCOMPARE(pasted("torchrun --nproc_per_node 2 -m pkg.train --data C:\\d `\n --a ^\r\n --b#c"),
                 "--data|C:\\d|--a|--b#c");
        QCOMPARE(splitCommandLine("--a\n--b 'c").error().line, 2);
    }
};

REGISTER_SUITE(OptionsTest)

} // namespace tw::test

#include "OptionsTest.moc"
