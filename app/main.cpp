#include "ui/MainWindow.h"
#include "ui/dialogs/Prompts.h"
#include "ui/widgets/Glyphs.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("trainwright");
    QApplication::setApplicationName("trainwright");
    QApplication::setApplicationVersion(TRAINWRIGHT_VERSION);
    QApplication::setWindowIcon(tw::applicationIcon());

    QCommandLineParser parser;
    parser.setApplicationDescription(tw::tr("Sets up cloud training jobs right the first time."));
    parser.addPositionalArgument(
        "FILE", tw::tr("A job file, a config, or a script with a gcloud command or a Python dict."), "[FILE]");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(application);

    const tw::Workbench workbench(QDate::currentDate(), tw::Workbench::defaultUserCatalogPath());
    tw::Prompts prompts;
    QSettings settings;
    tw::MainWindow window(workbench, prompts, settings, tw::Environment::ofUser());
    window.show();
    if (parser.positionalArguments().isEmpty())
        window.recoverDraft();
    else
        window.open(parser.positionalArguments().constFirst());
    return QApplication::exec();
}
