#include "app/Wizard.h"

#include <QApplication>
#include <QCoreApplication>
#include <QFile>
#include <QTimer>
#include <QWidget>

#include <cstdio>

namespace tw::test {
namespace {

/// Says when the first frame is on the screen, and a second later how much memory is in use.
class FrameWatch : public QObject {
public:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && !std::exchange(m_hasPainted, true)) {
            QTimer::singleShot(0, this, [] { say("frame\n"); });
            QTimer::singleShot(1000, this, [] {
                QFile status("/proc/self/status");
                say(status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray());
                QCoreApplication::exit();
            });
        }
        return false;
    }

private:
    static void say(const QByteArray& text)
    {
        std::fputs(text.constData(), stdout);
        std::fflush(stdout);
    }

    bool m_hasPainted = false;
};

} // namespace

} // namespace tw::test

/// Built twice for the benchmark: as the wizard, and as an empty window of the same size.
int main(int argc, char* argv[])
{
    QApplication application(argc, argv);
    tw::test::FrameWatch watch;
    application.installEventFilter(&watch);
#ifdef EMPTY_WINDOW
    QWidget window;
    window.resize(1280, 800);
    window.show();
    return QApplication::exec();
#else
    return tw::runWizard(application);
#endif
}
