"""Every button that sends data, declared once. Its data and its route both come from the declaration.

Buttons stay in chats for good, so a tag and its fields may never change their meaning. A new field goes last
and has a default, which is what the buttons already sent will get.
"""
