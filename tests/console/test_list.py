def test_list(page, make):
    tool = make("echo", positive=["a", "b"])
    assert "echo" in page.get("/tools/?writes=0&tag=controller_agent&q=ech").text
    assert "echo" in page.get(tool.get_absolute_url()).text
