"""What people bring, handed to a campaign: commands, command files and party sheets."""
