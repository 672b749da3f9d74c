#include "ui/widgets/Appearance.h"

#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Keyboard.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace tw {
namespace {

/// Fusion, with check boxes that match the style sheet's controls, and no stock icons on dialog buttons.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element == PE_FrameFocusRect)
            return; // The focus ring shows the focus.
        if (element != PE_IndicatorCheckBox) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            return;
        }
        const bool on = option->state.testFlag(State_On);
        const QColor fill = option->state.testFlag(State_Enabled) ? theme().accent : theme().faint;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(on ? fill : theme().faint);
        painter->setBrush(on ? fill : theme().surface);
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        if (on)
            paintGlyph(*painter, option->rect, Glyph::Check, theme().onAccent);
        painter->restore();
    }

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override
    {
        // Every menu bar asks for this one. Qt's own is black in both themes, and reading it loads the image plugins.
        if (icon == SP_ToolBarHorizontalExtensionButton)
            return glyphIcon(Glyph::ChevronRight);
        return QProxyStyle::standardIcon(icon, option, widget);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        if (metric == PM_IndicatorWidth || metric == PM_IndicatorHeight)
            return space::l;
        if (metric == PM_FocusFrameHMargin || metric == PM_FocusFrameVMargin)
            return 3;
        return metric == PM_CheckBoxLabelSpacing ? space::s : QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_FocusFrame_Mask)
            return 0;
        return hint == SH_FocusFrame_AboveWidget ? 1 : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

QPalette paletteOf(const Theme& t)
{
    QPalette palette(t.text, t.surface, t.surface, t.edge, t.line, t.text, t.onAccent, t.surface, t.canvas);
    palette.setColor(QPalette::AlternateBase, t.canvas);
    palette.setColor(QPalette::Highlight, t.accent);
    palette.setColor(QPalette::HighlightedText, t.onAccent);
    palette.setColor(QPalette::PlaceholderText, t.faint);
    palette.setColor(QPalette::Link, t.accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, t.muted);
    return palette;
}

QString styleSheetOf(const Theme& t)
{
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    // A name comes before any name that it starts with.
    const std::pair<const char*, QColor> colours[]{{"@canvas", t.canvas},
                                                   {"@surface", t.surface},
                                                   {"@line", t.line},
                                                   {"@edge", t.edge},
                                                   {"@text", t.text},
                                                   {"@muted", t.muted},
                                                   {"@faint", t.faint},
                                                   {"@accentSoft", t.accentSoft},
                                                   {"@accent", t.accent},
                                                   {"@onAccent", t.onAccent},
                                                   {"@warningSoft", t.warningSoft},
                                                   {"@warning", t.warning},
                                                   {"@errorSoft", t.errorSoft},
                                                   {"@error", t.error},
                                                   {"@success", t.success}};
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    sheet.replace("@controlHeight", QString("%1px").arg(QFontMetrics(QApplication::font()).height() + space::xs));
    return sheet;
}

/// Runs once, and tells whether the desktop's own palette is dark.
bool installStyle()
{
    const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    QApplication::setStyle(new FlatStyle);
    installKeyboardHandling();
    QFont font = QApplication::font();
#ifdef Q_OS_LINUX
    // Desktops differ, and the fallback of many is too wide. Windows and macOS keep their own.
    if (!QFontDatabase::styles("Inter").isEmpty())
        font.setFamily("Inter");
#endif
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);
    return desktopIsDark;
}

} // namespace

void applyTheme(Appearance appearance)
{
    static const bool desktopIsDark = installStyle();
    setDarkTheme(appearance == Appearance::System ? desktopIsDark : appearance == Appearance::Dark);
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

} // namespace tw
