from games.admin import chat, ratings, tables
