"""Messages to a member outside the app: by e-mail, or through a DingTalk, Feishu or WeCom webhook."""
