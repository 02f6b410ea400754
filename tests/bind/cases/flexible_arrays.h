struct message { unsigned length; char text[]; };
struct old_message { unsigned length; double values[0]; };
