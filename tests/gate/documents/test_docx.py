import io
import zipfile

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def add_xml(document, tag, inner):
    document.element.body.sectPr.addprevious(parse_xml(f"<w:{tag} {nsdecls('w')}>{inner}</w:{tag}>"))


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_styles_give_the_title_headings_and_lists(shown):
    document = docx.Document()
    document.add_heading("Guide", 0)
    document.add_heading("Reset", 2)
    for text, style in [("Unplug.", "List Number"), ("Gently.", "List Bullet 2"), ("Wait.", "List Number")]:
        document.add_paragraph(text, style)
    assert shown("a.docx", saved(document)) == [
        "Title: Guide",
        "# Guide",
        "## Reset",
        "1. Unplug.",
        "  - Gently.",
        "2. Wait.",
    ]


def test_numbers_are_counted_as_word_shows_them(shown):
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, style, text in [(0, "decimal", "%1."), (1, "lowerLetter", "%1(%2)")]
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = document.part.numbering_part.element
    numbering.append(parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    for list_id, extra in [(91, ""), (92, restart)]:
        numbering.append(
            parse_xml(f'<w:num {nsdecls("w")} w:numId="{list_id}"><w:abstractNumId w:val="90"/>{extra}</w:num>')
        )
    for list_id, depth in [(91, 0), (91, 1), (91, 1), (91, 0), (91, 1), (92, 0)]:
        place = f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr></w:pPr>'
        add_xml(document, "p", place + run("Do."))
    assert [line.split()[0] for line in shown("a.docx", saved(document))] == ["1.", "1(a)", "1(b)", "2.", "2(a)", "1."]


def test_bold_lines_and_one_cell_tables_serve_as_headings(shown):
    document = docx.Document()
    document.add_table(1, 1).cell(0, 0).text = "Hosting"
    document.add_paragraph().add_run("Can I host it myself?").bold = True
    document.add_paragraph("Yes.")
    document.add_table(1, 1).cell(0, 0).text = "Keep a backup."
    assert shown("a.docx", saved(document)) == ["# Hosting", "## Q: Can I host it myself?", "Yes.", "Keep a backup."]


def test_the_contents_list_is_dropped(shown):
    document = docx.Document()
    document.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH)
    document.add_paragraph("Styled entry\t3", "toc 1")
    add_xml(
        document, "p", f'<w:hyperlink w:anchor="a">{run("Linked entry")}<w:r><w:tab/><w:t>4</w:t></w:r></w:hyperlink>'
    )
    gallery = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
    add_xml(document, "sdt", f"{gallery}<w:sdtContent><w:p>{run('Entry')}</w:p></w:sdtContent>")
    add_xml(document, "sdt", f"<w:sdtContent><w:p>{run('Real text.')}</w:p></w:sdtContent>")
    assert shown("a.docx", saved(document)) == ["Real text."]


def test_tables_keep_their_column_names_and_merged_cells(shown):
    document = docx.Document()
    table = document.add_table(3, 2)
    for (row, column), text in {(0, 0): "Plan", (0, 1): "Price", (1, 0): "Pro", (1, 1): "$29", (2, 1): "$290"}.items():
        table.cell(row, column).text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert shown("a.docx", saved(document)) == ["| Plan: Pro | Price: $29", "| Plan: Pro | Price: $290"]


def test_tracked_changes_are_accepted_and_hidden_text_is_left_out(shown):
    document = docx.Document()
    deleted = "<w:del><w:r><w:delText>14</w:delText></w:r></w:del>"
    hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>draft</w:t></w:r>"
    add_xml(document, "p", f"{run('Within ')}{deleted}<w:ins>{run('30')}</w:ins>{hidden}{run(' days.')}")
    assert shown("a.docx", saved(document)) == ["Within 30 days."]


def test_footnotes_and_text_boxes_follow_their_paragraph(shown):
    document = docx.Document()
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent></w:pict></w:r>"
    add_xml(document, "p", f'{run("It is $5,000.")}<w:r><w:footnoteReference w:id="2"/></w:r>{box}')
    file = io.BytesIO(saved(document))
    with zipfile.ZipFile(file, "a") as package:
        note = f'<w:footnote w:id="2"><w:p>{run("Before tax.")}</w:p></w:footnote>'
        package.writestr("word/footnotes.xml", f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>")
    assert shown("a.docx", file.getvalue()) == ["It is $5,000.", "Before tax.", "In a box."]


def test_a_sentence_cut_by_the_enter_key_is_whole(shown):
    document = docx.Document()
    document.add_paragraph("Compare each claim with the schedules that were")
    document.add_paragraph("filed last year.")
    assert shown("a.docx", saved(document)) == ["Compare each claim with the schedules that were filed last year."]
