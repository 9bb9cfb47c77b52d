"""One OpenHands conversation, with the user's hooks. Its model hears our notes only with the next message."""
import json, os, sys
from openhands.sdk import LLM, Agent, Conversation, Tool
from openhands.sdk.hooks import HookConfig
from openhands.tools.file_editor import FileEditorTool
from openhands.tools.terminal import TerminalTool

url, servers = sys.argv[1], json.loads(sys.argv[2])
llm = LLM(model="openai/scripted", base_url=url, api_key="dummy")
tools = [Tool(name=TerminalTool.name), Tool(name=FileEditorTool.name)]
agent = Agent(llm=llm, tools=tools, mcp_config=servers)
conversation = Conversation(agent, workspace=os.getcwd(), hook_config=HookConfig.load(working_dir=os.getcwd()))
for message in ["Go.", "Go on.", "Finish."]:
    conversation.send_message(message)
    conversation.run()
conversation.close()
