#include "tests/support/Suite.h"

#include <QApplication>

int main(int argc, char* argv[])
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return tw::test::runSuites(QApplication::arguments());
}
