def html_to_markdown(html: str) -> tuple[str, str]:
    from markitdown.converters import HtmlConverter

    result = HtmlConverter().convert_string(html)
    return result.title or "", result.markdown
