"""Someone using the Hub, in a browser profile of their own."""

import re

from playwright.sync_api import expect

from tests.hub.server import PATIENCE

# Both speak to the server as JupyterLab's own terminal and notebook do.
TERMINAL = """([url, line]) => new Promise((resolve, reject) => {
    const socket = new WebSocket(url)
    let seen = ""
    socket.onopen = () => socket.send(JSON.stringify(["stdin", line]))
    socket.onclose = () => reject(new Error(`The terminal closed: ${seen}`))
    socket.onmessage = ({data}) => {
        const [kind, text] = JSON.parse(data)
        const done = kind == "stdout" && (seen += text).match(/<<1>>([^]*)<<status (\\d+)>>/)
        if (done) resolve([Number(done[2]), done[1].replaceAll("\\r", "").trim()])
    }
})"""
KERNEL = """([url, code]) => new Promise((resolve, reject) => {
    const socket = new WebSocket(url)
    const header = {msg_id: "1", msg_type: "execute_request", session: "1", version: "5.3"}
    const request = {header, channel: "shell", parent_header: {}, metadata: {}}
    let seen = ""
    socket.onopen = () => socket.send(JSON.stringify({...request, content: {code, silent: false}}))
    socket.onclose = () => reject(new Error(`The kernel closed: ${seen}`))
    socket.onmessage = ({data}) => {
        const {parent_header, content} = JSON.parse(data)
        if (parent_header.msg_id != "1") return
        seen += content.text ?? content.evalue ?? ""
        if (content.execution_state == "idle") resolve(seen.trim())
    }
})"""


class Person:
    def __init__(self, browser, server, name):
        self.server, self.name, self.user = server, name, server.user(name)
        self.context = browser.new_context(base_url=server.url)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.base = f"/user/{self.user}/"

    def log_in(self, password=None):
        self.page.goto("/")
        self.page.fill("#username_input", self.user)
        self.page.fill("#password_input", password or self.server.password(self.name))
        self.page.click("#login_submit")

    def api(self, method, path, body=None):
        cookies = self.context.cookies(self.server.url + self.base)
        token = next(cookie["value"] for cookie in cookies if cookie["name"] == "_xsrf")
        response = self.context.request.fetch(
            f"{self.base}api/{path}", method=method, data=body, headers={"X-XSRFToken": token}
        )
        assert response.ok, response.text()
        return response.json() if response.status != 204 else None

    def socket(self, path):
        return self.server.url.replace("http", "ws") + self.base + path

    def terminal(self, command, status=0):
        name = self.api("POST", "terminals", {})["name"]
        line = f'echo "<<$((1))>>"; {command}; echo "<<status $?>>"\r'
        code, said = self.page.evaluate(
            TERMINAL, [self.socket(f"terminals/websocket/{name}"), line]
        )
        self.api("DELETE", f"terminals/{name}")
        assert code == status, said
        return said

    def python_in_terminal(self, code):
        self.save("script.py", code)
        return self.terminal("python script.py")

    def python_in_kernel(self, code):
        kernel = self.api("POST", "kernels", {})["id"]
        said = self.page.evaluate(KERNEL, [self.socket(f"api/kernels/{kernel}/channels"), code])
        self.api("DELETE", f"kernels/{kernel}")
        return said

    def save(self, path, text):
        self.api("PUT", f"contents/{path}", {"type": "file", "format": "text", "content": text})


class Student(Person):
    def log_in(self):
        super().log_in()
        expect(self.page.locator(".jp-Launcher")).to_be_visible()

    def menu(self, title, item=None):
        """Open a menu; choose an item, or return them all."""
        self.page.click(f".lm-MenuBar-itemLabel:text-is('{title}')")
        items = self.page.locator(".lm-Menu-itemLabel:not(:empty)")
        if item:
            return items.get_by_text(item, exact=True).click()
        items.first.wait_for()
        labels = items.all_inner_texts()
        self.page.keyboard.press("Escape")
        return labels

    def assignments(self):
        self.page.goto(f"{self.base}lab?reset")
        expect(self.page.locator(".jp-Launcher")).to_be_visible()
        self.menu("Nbgrader", "Assignment List")

    def press(self, section, button):
        """Press a button in the Assignments tab, and wait for the server to do the work."""
        with self.page.expect_response(
            lambda reply: reply.request.method == "POST" and "/assignments/" in reply.url
        ) as reply:
            self.page.click(f"#{section}_assignments_list button:text-is('{button}')")
        assert reply.value.json()["success"], reply.value.json()

    def validate(self, assignment):
        """What the Validate button says."""
        self.assignments()
        self.page.click(f"#fetched_assignments_list a:text-is('{assignment}')")
        self.page.click("#fetched_assignments_list button:text-is('Validate')")
        said = self.page.inner_text("#validation-message")
        self.page.click(".jp-Dialog button")
        return said

    def run_all(self, notebook):
        # Cells that are out of sight would otherwise be missing from the page.
        setting = ".jupyter/lab/user-settings/@jupyterlab/notebook-extension"
        self.terminal(
            f'mkdir -p {setting}; echo \'{{"windowingMode": "none"}}\''
            f" > {setting}/tracker.jupyterlab-settings"
        )
        self.page.goto(f"{self.base}lab/tree/{notebook}?reset")
        # The toolbar's circle reads idle even before there is a kernel to run anything.
        expect(self.page.get_by_text("(ipykernel) | Idle")).to_be_visible()
        self.menu("Run", "Run All Cells")
        expect(self.page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(
            re.compile(r"\d")
        )
        expect(self.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)

    def self_checks(self):
        cells = self.page.locator(".jp-CodeCell", has_text=re.compile(r"\]:\s*check[.(]"))
        return cells.locator(".jp-OutputArea-output").all_inner_texts()


class Instructor(Person):
    def __init__(self, browser, server, name):
        super().__init__(browser, server, name)
        self.base = "/services/knn/"

    def log_in(self):
        super().log_in()
        expect(self.page.locator("td.name").first).to_be_visible()

    def press(self, page, row, column):
        """Press a button in one of Formgrader's tables, and return its log."""
        self.page.goto(f"{self.base}formgrader/{page}")
        self.page.locator("tr", has_text=row).locator(f"td.{column} a").click()
        dialog = self.page.locator("#success-modal, #error-modal")
        expect(dialog).to_be_visible()
        assert dialog.get_attribute("id") == "success-modal", dialog.inner_text()
        return dialog.inner_text()
