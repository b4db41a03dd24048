       IDENTIFICATION DIVISION.
       PROGRAM-ID. RECONCIL.
      * MATCHES CHEQUES ISSUED WITH CHEQUES PAID BY THE BANK.
      * BOTH FILES ARE IN CHEQUE NUMBER ORDER.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT ISSUE-FILE ASSIGN TO 'ISSUED'.
           SELECT PAID-FILE ASSIGN TO 'PAID'.
           SELECT CARRY-FILE ASSIGN TO 'CARRIED'.
       DATA DIVISION.
       FILE SECTION.
       FD  ISSUE-FILE.
       01  ISSUE-REC.
           05  IS-CHEQUE           PIC X(6).
           05  IS-AMOUNT           PIC 9(6)V99.
           05  IS-DAY              PIC 9(3).
           05  IS-STATE            PIC X.
               88  IS-STOPPED      VALUE 'S' 'V'.
           05  IS-PAYEE            PIC X(12).
       FD  PAID-FILE.
       01  PAID-REC.
           05  PD-CHEQUE           PIC X(6).
           05  PD-AMOUNT           PIC 9(6)V99.
           05  PD-DAY              PIC 9(3).
           05  PD-CHANNEL          PIC X.
               88  PD-COUNTER      VALUE 'C'.
           05  PD-PAYEE            PIC X(12).
       FD  CARRY-FILE.
       01  CARRY-REC               PIC X(30).
       WORKING-STORAGE SECTION.
       01  WS-ISSUE-KEY            PIC X(6) VALUE LOW-VALUES.
       01  WS-PAID-KEY             PIC X(6) VALUE LOW-VALUES.
       01  WS-TIMES-PAID           PIC 9(3) VALUE 0.
       01  WS-DIFF                 PIC S9(6)V99 COMP-3.
       01  WS-AGE                  PIC S9(4) COMP.
       01  WS-TOLERANCE            PIC 9(4)V99.
       01  WS-MATCHED              PIC 9(5) VALUE 0.
       01  WS-EXCEPTIONS           PIC 9(5) VALUE 0.
       01  WS-WRITTEN-OFF          PIC S9(7)V99 COMP-3 VALUE 0.
       01  WS-OUTSTANDING          PIC S9(9)V99 COMP-3 VALUE 0.
       01  WS-REASON               PIC X(16).
       01  WS-OUT                  PIC ZZZ,ZZZ,ZZ9.99-.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT ISSUE-FILE PAID-FILE OUTPUT CARRY-FILE
           PERFORM 8000-READ-ISSUE
           PERFORM 8100-READ-PAID
           PERFORM 1000-MATCH
               UNTIL WS-ISSUE-KEY = HIGH-VALUES
                 AND WS-PAID-KEY = HIGH-VALUES
           DISPLAY 'MATCHED ' WS-MATCHED ' EXCEPTIONS ' WS-EXCEPTIONS
           MOVE WS-WRITTEN-OFF TO WS-OUT
           DISPLAY 'WRITTEN OFF ' WS-OUT
           MOVE WS-OUTSTANDING TO WS-OUT
           DISPLAY 'OUTSTANDING ' WS-OUT
           CLOSE ISSUE-FILE PAID-FILE CARRY-FILE
           IF WS-EXCEPTIONS > 0
               MOVE 4 TO RETURN-CODE
           END-IF
           STOP RUN.
       1000-MATCH.
           EVALUATE TRUE
               WHEN WS-ISSUE-KEY < WS-PAID-KEY
                   IF WS-TIMES-PAID = 0 AND NOT IS-STOPPED
                       ADD IS-AMOUNT TO WS-OUTSTANDING
                       WRITE CARRY-REC FROM ISSUE-REC
                   END-IF
                   PERFORM 8000-READ-ISSUE
               WHEN WS-ISSUE-KEY > WS-PAID-KEY
                   MOVE 'NEVER ISSUED' TO WS-REASON
                   PERFORM 3000-EXCEPTION
                   PERFORM 8100-READ-PAID
               WHEN OTHER
                   PERFORM 2000-COMPARE
                   PERFORM 8100-READ-PAID
           END-EVALUATE.
       2000-COMPARE.
           ADD 1 TO WS-TIMES-PAID
           COMPUTE WS-DIFF = PD-AMOUNT - IS-AMOUNT
           COMPUTE WS-AGE = PD-DAY - IS-DAY
           IF WS-AGE < 0
               ADD 365 TO WS-AGE
           END-IF
           COMPUTE WS-TOLERANCE = 0.50 + IS-AMOUNT * 0.001
           MOVE SPACES TO WS-REASON
           EVALUATE TRUE
               WHEN WS-TIMES-PAID > 1
                   MOVE 'PAID AGAIN' TO WS-REASON
               WHEN IS-STOPPED
                   MOVE 'STOPPED' TO WS-REASON
               WHEN FUNCTION ABS (WS-DIFF) > WS-TOLERANCE
                   MOVE 'AMOUNT DIFFERS' TO WS-REASON
               WHEN WS-AGE > 180
                   MOVE 'STALE' TO WS-REASON
               WHEN PD-COUNTER AND PD-AMOUNT > 2500
                    AND FUNCTION UPPER-CASE (PD-PAYEE)
                    NOT = FUNCTION UPPER-CASE (IS-PAYEE)
                   MOVE 'PAYEE DIFFERS' TO WS-REASON
           END-EVALUATE
           IF WS-REASON = SPACES
               ADD 1 TO WS-MATCHED
               ADD WS-DIFF TO WS-WRITTEN-OFF
           ELSE
               PERFORM 3000-EXCEPTION
           END-IF.
       3000-EXCEPTION.
           ADD 1 TO WS-EXCEPTIONS
           MOVE PD-AMOUNT TO WS-OUT
           DISPLAY PD-CHEQUE ' ' WS-REASON WS-OUT.
       8000-READ-ISSUE.
           MOVE 0 TO WS-TIMES-PAID
           READ ISSUE-FILE
               AT END
                   MOVE HIGH-VALUES TO WS-ISSUE-KEY
               NOT AT END
                   IF IS-CHEQUE <= WS-ISSUE-KEY
                       DISPLAY 'ISSUED OUT OF ORDER AT ' IS-CHEQUE
                       PERFORM 9000-GIVE-UP
                   END-IF
                   MOVE IS-CHEQUE TO WS-ISSUE-KEY
           END-READ.
       8100-READ-PAID.
           READ PAID-FILE
               AT END
                   MOVE HIGH-VALUES TO WS-PAID-KEY
               NOT AT END
                   IF PD-CHEQUE < WS-PAID-KEY
                       DISPLAY 'PAID OUT OF ORDER AT ' PD-CHEQUE
                       PERFORM 9000-GIVE-UP
                   END-IF
                   MOVE PD-CHEQUE TO WS-PAID-KEY
           END-READ.
       9000-GIVE-UP.
           CLOSE ISSUE-FILE PAID-FILE CARRY-FILE
           MOVE 16 TO RETURN-CODE
           STOP RUN.
