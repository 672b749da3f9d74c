#include "ui/widgets/Theme.h"

#include "ui/widgets/Glyphs.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontInfo>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleHintReturn>
#include <QStyleOption>

namespace tw {
namespace {

const Theme lightTheme{
    0xF5F6F8, 0xFFFFFF, 0xDFE2E8, 0xBCC2CD, 0x1B2130, 0x596275, 0x6E7687, 0x1A56DB,
    0xE8EFFD, 0xFFFFFF, 0x157F55, 0x925700, 0xFDF4E1, 0xC22E26, 0xFDEEED, {0x1A56DB, 0x0F7C8A, 0x7658E0, 0x667085}};
const Theme darkTheme{
    0x15181E, 0x1E222B, 0x303643, 0x4A5263, 0xE7EAF0, 0xA3ACBD, 0x848EA1, 0x7FA8FF,
    0x25324E, 0x10141C, 0x4CC38F, 0xF0B550, 0x372E1B, 0xFF8A80, 0x3D2426, {0x7FA8FF, 0x62C7D4, 0xB7A5FF, 0x9AA3B5}};
const Theme* currentTheme = &lightTheme;

/// Fusion, with check boxes that match the style sheet's controls, and no stock icons on dialog buttons.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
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
        // Every menu bar asks for this one, and Fusion's would load all image plugins before the first frame.
        return icon == SP_ToolBarHorizontalExtensionButton ? glyphIcon(Glyph::ChevronRight)
                                                           : QProxyStyle::standardIcon(icon, option, widget);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        if (metric == PM_IndicatorWidth || metric == PM_IndicatorHeight)
            return space::l;
        return metric == PM_CheckBoxLabelSpacing ? space::s : QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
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
                                                   {"@error", t.error}};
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
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    // Kerning hardly shows at this size, and takes a third of a full repaint. Scripts that need shaping still get it.
    font.setStyleStrategy(QFont::PreferNoShaping);
    QApplication::setFont(font);
    return desktopIsDark;
}

} // namespace

QColor Theme::of(Severity severity) const
{
    return severity == Severity::Error ? error : severity == Severity::Warning ? warning : muted;
}

const Theme& theme()
{
    return *currentTheme;
}

void applyTheme(Appearance appearance)
{
    static const bool desktopIsDark = installStyle();
    currentTheme =
        (appearance == Appearance::System ? desktopIsDark : appearance == Appearance::Dark) ? &darkTheme : &lightTheme;
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

int textWidth(int characters)
{
    return qRound(characters * QFontInfo(QApplication::font()).pixelSize() * 0.53);
}

QFont scaledFont(double factor, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setFamilies({"DejaVu Sans Mono", font.family()});
    font.setPointSizeF(QApplication::font().pointSizeF() * 0.9);
    font.setStyleStrategy(QFont::PreferNoShaping); // It has no kerning, and logs and exports are long.
    return font;
}

} // namespace tw
